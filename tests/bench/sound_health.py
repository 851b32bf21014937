"""Loudness, clicks, DC, aliasing, size, an hour's health, and the cost of the worst input."""

import gzip
import json
import time

import numpy as np
import psutil
import pyloudnorm

import bardo_synth
from apps.nfts.audio import encode_preview
from bardo_synth import EMOTIONS, PHASES, PRESET_NAMES, SAMPLE_RATE, Song, preset
from tests.bench.report import Report
from tests.synth.listening import event, play, rack_of, seam_db, snapshot, worst_spur_db

METER = pyloudnorm.Meter(SAMPLE_RATE)
HARMONIC_ENGINES = (0, 1, 2, 3, 4, 5, 7, 12)


def health(samples):
    # As hashed and saved. Below the last bit, each 120 Hz control step shows as much as an edge.
    saved = np.frombuffer(bardo_synth.pcm16(samples), "<i2").reshape(-1, 2) / 32767
    return METER.integrated_loudness(samples), abs(samples.mean(axis=0)).max(), seam_db(saved)


def check_health(report, name, rows):
    loudness, dc, seams = np.array(rows).T
    low, high = loudness.min(), loudness.max()
    report.check(
        f"{name}, loudness",
        f"{low:.1f} to {high:.1f} LUFS",
        -26 <= low <= high <= -16,
        "-26 to -16",
    )
    report.check(f"{name}, DC", f"{20 * np.log10(dc.max()):.0f} dBFS", dc.max() < 1e-4, "under -80")
    report.check(
        f"{name}, treble at block edges", f"{seams.max():+.1f} dB", seams.max() < 1.5, "+1.5"
    )


def presets(report):
    """Terminal is left out: there the requiem takes over."""
    rows = [
        health(play(snapshot(name, emotion, PHASES[(row + index) % 4], 8 * row + index), 60))
        for row, name in enumerate(PRESET_NAMES)
        for index, emotion in enumerate(EMOTIONS)
    ]
    check_health(report, "every preset in every emotion", rows)


def aliasing(report):
    def spur(engine, pitch):
        knobs = {"engine": engine, "pitch": pitch, "timbre": 1, "harmonics": 0, "warmth": 0}
        samples = play(snapshot(rack_of("o/out", o=("PlaitsOscillator", knobs))), 1.5)
        return worst_spur_db(samples[SAMPLE_RATE // 2 :], 440 * 2 ** ((pitch - 69) / 12))

    worst = max(spur(engine, pitch) for engine in HARMONIC_ENGINES for pitch in range(42, 121, 6))
    report.check("worst alias, at full brightness", f"{worst:.0f} dB", worst < -60, "under -60")


def an_hour(report):
    song, rows, memory = Song(snapshot()), [], []
    for _ in range(61):
        rows.append(health(play(song, 60)))
        memory.append(psutil.Process().memory_info().rss / 1e6)
    check_health(report, "each minute of an hour", rows)
    growth = max(memory[-10:]) - max(memory[5:15])
    report.check("memory growth in that hour", f"{growth:.1f} MB", growth < 5, "under 5")


def sizes(report):
    token = snapshot(emotion="anger")
    packed = len(gzip.compress(json.dumps(token).encode()))
    whole = packed + len(encode_preview(Song(token).render(bardo_synth.HASHED_FRAMES)))
    report.check("snapshot, gzipped", f"{packed / 1000:.1f} KB", packed <= 25_000, "at most 25")
    report.check("with its preview", f"{whole / 1000:.0f} KB", whole <= 265_000, "at most 265")


def cpu_seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def costliest_rack():
    """Every voice struck as often as it can be, in a new colour each time, and every effect."""
    modules = {"wild": ("LFO", {"frequency": 17, "shape": 4})}
    voice = {"engine": 9, "decay": 1, "trigger": "gate/token_pulse", "timbre": [0.5, "wild/out"]}
    voice |= {"pitch": [40, "wild/out"], "morph": "wild/out", "warmth": "wild/out"}
    modules |= {f"v{n}": ("PlaitsOscillator", voice | {"harmonics": n / 12}) for n in range(12)}
    source = [f"v{n}/out" for n in range(12)]
    for n in range(6):
        sweep = {"in": source, "cutoff": "wild/out", "resonance": "wild/out", "mode": n / 6}
        modules[f"f{n}"], source = ("RipplesSvf", sweep), f"f{n}/out"
    for n in range(3):
        grains = {"in_l": source, "pitch": -24, "density": 1, "size": "wild/out", "reverb": 1}
        modules[f"c{n}"] = "CloudsGranular", grains
        modules[f"r{n}"], source = ("DattorroReverb", {"in_l": f"c{n}/out_l"}), f"r{n}/out_l"
    return rack_of(source, **modules)


def costs(report):
    token = snapshot(preset("ambient_default"))
    song = Song(token)
    follow = min(cpu_seconds(lambda: (song.follow(token), song.render(4800))) for _ in range(20))
    report.note("following a snapshot and rendering its block", f"{follow * 1000:.1f} ms")
    storm = [event(-30 + n / 70, "inference.token") for n in range(2000)]
    worst = Song(snapshot(costliest_rack()) | {"recent_events": storm})
    seconds = cpu_seconds(worst.render, 10 * SAMPLE_RATE) / 10
    report.check("costliest rack", f"{seconds:.2f} s a second", seconds < 1, "faster than it plays")


def main():
    report = Report()
    for measure in (aliasing, sizes, costs, presets, an_hour):
        measure(report)
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
