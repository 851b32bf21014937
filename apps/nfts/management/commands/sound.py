import hashlib
import os
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

import bardo_synth
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.nfts import audio
from apps.nfts.sound_files import LARGEST_BYTES, read_sound, refusing_bad_sound
from bardo_synth import SAMPLE_RATE

WRITERS = {".wav": audio.write_wav, ".opus": audio.write_opus, ".ogg": audio.write_opus}
LONGEST_SECONDS = 6 * 3600  # a WAV file ends at 4 GB, a little beyond


class Command(BardoCommand):
    help = "Render token metadata, a snapshot or a preset to a WAV or Opus file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(required=True, metavar="render")
        render = actions.add_parser("render", help="write a sound to a file, unfaded")
        presets = ", ".join(bardo_synth.PRESET_NAMES)
        render.add_argument("source", metavar="FILE|PRESET", help=f"a JSON file, or: {presets}")
        render.add_argument("--seconds", type=_seconds, default=60, metavar="N")
        render.add_argument("--emotion", metavar="NAME", help=", ".join(bardo_synth.EMOTIONS))
        render.add_argument("--phase", metavar="NAME", help=", ".join(bardo_synth.PHASES))
        render.add_argument("-o", "--out", type=Path, required=True, help="a .wav or .opus file")
        add_json_flag(render)

    def handle(self, *args: Any, source: str, seconds: float, out: Path, **options: Any) -> None:
        if out.suffix.lower() not in WRITERS:
            raise Refusal(f"{out}: the output must end in .wav or .opus")
        if not out.parent.is_dir():
            raise Refusal(f"{out.parent}: there is no such folder")
        mood = {key: options[key].lower() for key in ("emotion", "phase") if options[key]}
        with refusing_bad_sound():
            take = Take(_song(source, mood), round(seconds * SAMPLE_RATE))
        # Written aside, so that an interrupted render leaves an older file as it was.
        draft = out.with_name(f".{out.name}.{os.getpid()}")
        try:
            with draft.open("wb") as file:
                WRITERS[out.suffix.lower()](file, take)
            draft.replace(out)
        except OSError as error:
            raise Refusal(f"{out}: {error.strerror}") from error
        finally:
            draft.unlink(missing_ok=True)
        facts = {
            "pcm_sha256": take.digest.hexdigest(),
            "seconds": seconds,
            "render_seconds": round(take.render_seconds, 3),
        }
        text = "{seconds:g} s rendered in {render_seconds:g} s\nPCM SHA-256: {pcm_sha256}"
        self.report(facts, f"{out}: {text.format(**facts)}")


class Take:
    """A song's first frames, hashed and timed as they pass, so that any length fits in memory."""

    CHUNK = 2 * SAMPLE_RATE

    def __init__(self, song: bardo_synth.Song, frames: int) -> None:
        self.song, self.frames = song, frames
        self.digest = hashlib.sha256()
        self.render_seconds = 0.0

    def __iter__(self) -> Iterator[audio.Samples]:
        starts = range(0, self.frames, self.CHUNK)
        layout = "{l_bar}{bar}| {remaining} left"
        for start in tqdm(starts, bar_format=layout, delay=2, leave=False, disable=None):
            began = time.perf_counter()
            samples = self.song.render(min(self.CHUNK, self.frames - start))
            self.render_seconds += time.perf_counter() - began
            self.digest.update(bardo_synth.pcm16(samples))
            yield samples


def _song(source: str, mood: dict[str, Any]) -> bardo_synth.Song:
    if source.lower() in bardo_synth.PRESET_NAMES:
        return bardo_synth.Song(bardo_synth.audition(bardo_synth.preset(source.lower()), **mood))
    if not Path(source).exists():
        presets = ", ".join(bardo_synth.PRESET_NAMES)
        raise Refusal(f"{source!r} is neither a file nor a preset; the presets are {presets}")
    try:
        with Path(source).open("rb") as file:
            sound, is_snapshot = read_sound(file.read(LARGEST_BYTES + 1))
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not is_snapshot:
        return bardo_synth.Song(bardo_synth.audition(sound, **mood))
    return bardo_synth.song_class(sound["engine"]["version"])(bardo_synth.recast(sound, **mood))


def _seconds(text: str) -> float:
    try:
        if 0.01 <= (seconds := float(text)) <= LONGEST_SECONDS:
            return int(seconds) if seconds.is_integer() else seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number from 0.01 to {LONGEST_SECONDS}")
