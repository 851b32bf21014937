"""Builds small racks and snapshots, and measures what they sound like."""

import numpy as np
from scipy import signal

import bardo_synth
from bardo_synth import BLOCK_FRAMES, SAMPLE_RATE, Song
from bardo_synth.presets.sketch import Sketch


def rack_of(output, **modules):
    """`modules` maps an id to (type, settings); `output` goes to both sides."""
    sketch = Sketch("test", "", "", level=0.7)
    for name, (kind, settings) in modules.items():
        sketch.add(name, kind, **settings)
    sketch.patch(output, "out/left")
    sketch.patch(output, "out/right")
    return bardo_synth.check_rack(sketch.rack())


def solo(*outputs, preset="ambient_default"):
    """A preset with only these of its outputs heard."""
    rack = bardo_synth.preset(preset)
    cables = [cable for cable in rack["cables"] if not cable["to"].startswith("out/")]
    cables += [{"from": o, "to": f"out/{side}"} for o in outputs for side in ("left", "right")]
    return rack | {"cables": cables}


def module_of(rack, name):
    return next(module for module in rack["modules"] if module["id"] == name)


def snapshot(rack="ambient_default", emotion="trust", phase="thriving", seed=1, **state):
    rack = bardo_synth.preset(rack) if isinstance(rack, str) else rack
    plain = bardo_synth.audition(rack, emotion, phase, seed)
    assert state.keys() <= plain["cortical_state"].keys()
    return plain | {"cortical_state": plain["cortical_state"] | state}


def event(seconds, kind, **payload):
    return {"relative_time_seconds": seconds, "event": {"type": kind, "payload": payload}}


def play(what, seconds):
    song = what if isinstance(what, Song) else Song(what)
    return song.render(round(seconds * SAMPLE_RATE)).astype(np.float64)


def trace(what, port, seconds):
    """What a cable from `port` carries in each block, as an oscilloscope would show it."""
    song = what if isinstance(what, Song) else Song(what)
    blocks = []
    for _ in range(round(seconds * SAMPLE_RATE / BLOCK_FRAMES)):
        song.render(BLOCK_FRAMES)
        blocks.append(song._layers[-1].patch.values[port])
    return blocks


def trigger_times(what, port, seconds):
    blocks = enumerate(trace(what, port, seconds))
    frames = [n * BLOCK_FRAMES + 2 * at for n, edges in blocks for at, rising in edges if rising]
    return np.array(frames) / SAMPLE_RATE


def voltages(what, port, seconds):
    """A CV at the end of each block."""
    return np.array([np.atleast_1d(block)[-1] for block in trace(what, port, seconds)])


def mono(samples):
    return samples.mean(axis=1) if samples.ndim == 2 else samples


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2) + 1e-30)


def spectrum(samples, size=1 << 15):
    size = min(size, len(samples))
    return signal.welch(mono(samples), SAMPLE_RATE, ("kaiser", 16), size, detrend=False)


def band(samples, low, high):
    """The share of the power between two frequencies, in dB."""
    hz, power = spectrum(samples)
    return 10 * np.log10(power[(hz >= low) & (hz < high)].sum() / power.sum() + 1e-30)


def centroid(samples):
    hz, power = spectrum(samples)
    return (hz * np.sqrt(power)).sum() / np.sqrt(power).sum()


def midi(hz):
    return 69 + 12 * np.log2(hz / 440)


def strongest_pitch(samples):
    hz, power = spectrum(samples, 1 << 17)
    return midi(hz[power.argmax()])


def partials(samples, within_db=30):
    """The frequencies and amplitudes of the spectrum's peaks."""
    hz, power = spectrum(samples)
    level = 10 * np.log10(power / power.max() + 1e-30)
    peaks, _ = signal.find_peaks(level, height=-within_db, prominence=6)
    return hz[peaks], np.sqrt(power[peaks] / power.max())


def roughness(samples):
    """Sensory dissonance: Plomp and Levelt's curve, summed over each pair of partials."""
    hz, amplitude = partials(samples, 40)
    apart = abs(hz[:, None] - hz) * 0.24 / (0.021 * np.minimum(hz[:, None], hz) + 19)
    pairs = amplitude[:, None] * amplitude * (np.exp(-3.5 * apart) - np.exp(-5.75 * apart))
    return pairs.sum() / (amplitude**2).sum()


def onsets(samples, lowest_hz=300, within_db=22):
    """The times at which some prominent partial sets in, much louder than just before."""
    hz, times, frames = signal.spectrogram(mono(samples), SAMPLE_RATE, "hann", 2048, 1024)
    frames = frames[(hz >= lowest_hz) & (hz < 5000)]
    floor = frames.max() * 10 ** (-within_db / 10)
    before = np.lib.stride_tricks.sliding_window_view(frames, 12, axis=1).max(axis=2)
    rise = (frames[:, 16:] / np.maximum(before[:, :-5], floor / 8)) * (frames[:, 16:] > floor)
    peaks, _ = signal.find_peaks(rise.max(axis=0), height=6, distance=14)
    return times[16:][peaks]


def width(samples):
    """Side over mid, in dB."""
    return decibels(samples[:, 0] - samples[:, 1]) - decibels(samples[:, 0] + samples[:, 1])


def treble(samples, above_hz=6000):
    """What is left above a dark sound: its clicks."""
    sections = signal.butter(10, above_hz, "high", fs=SAMPLE_RATE, output="sos")
    return signal.sosfilt(sections, samples, axis=0)


def loudest_click_db(samples):
    return 20 * np.log10(abs(treble(samples)).max() + 1e-30)


def seam_db(samples, period=BLOCK_FRAMES):
    """How much more treble there is just after each multiple of `period` than elsewhere."""
    power = (treble(samples) ** 2).sum(axis=1)
    folded = power[: len(power) // period * period].reshape(-1, period // 48, 48).mean(axis=2)
    folded = np.median(folded / (folded.mean(axis=1, keepdims=True) + 1e-30), axis=0)
    return 10 * np.log10(folded[0] / np.median(folded))


def ring_seconds(tail):
    """The time to lose 60 dB, from the slope of a tail's level."""
    levels = [decibels(part) for part in np.array_split(tail, 12)]
    return -60 / np.polyfit(np.linspace(0, len(tail) / SAMPLE_RATE * 11 / 12, 12), levels, 1)[0]


def worst_spur_db(samples, fundamental_hz, width_hz=25):
    """The strongest component that is no harmonic, against the strongest that is."""
    hz, power = spectrum(samples)
    astray = abs(hz - np.round(hz / fundamental_hz) * fundamental_hz) > width_hz
    return 10 * np.log10(power[astray].max() / power.max())
