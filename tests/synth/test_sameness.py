"""The same snapshot gives the same bits: for ever, everywhere, and however it is asked for."""

import ast
import copy
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bardo_synth
from bardo_synth import Song
from bardo_synth.dsp import exact
from bardo_synth.modules import MODULE_TYPES
from tests.synth import golden
from tests.synth.listening import snapshot

CASES = golden.recorded()["cases"]
SOURCES = sorted(Path(bardo_synth.__file__).parent.rglob("*.py"))

EXACT_NUMPY = {
    *("add", "minimum", "maximum", "floor", "sqrt"),
    *("arange", "array", "concatenate", "empty", "full", "ones_like", "zeros", "ndarray", "dtype"),
    *("float32", "float64", "complex128", "intp", "int64", "uint32", "uint64"),
}
EXACT_MATH = {"ceil", "floor", "sqrt"}
# Free to add in any order, to fuse steps or to call the platform's maths library.
INEXACT_CALLS = {"sum", "mean", "std", "var", "prod", "dot", "pow", "hash", "id"}


def inexact_operations(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Pow() | ast.MatMult():
                yield type(node).__name__
            case ast.Attribute(value=ast.Name(id="np"), attr=name) if name not in EXACT_NUMPY:
                yield f"np.{name}"
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if (
                name in INEXACT_CALLS
            ):
                yield name
            case ast.ImportFrom(module="math" | "cmath" | "numpy", names=names):
                yield from (alias.name for alias in names if alias.name not in EXACT_MATH)
            case ast.Import(names=names):
                yield from (a.name for a in names if (a.name, a.asname) != ("numpy", "np"))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_released_sound_never_changes(case):
    assert golden.hash_of(case) == case["pcm_sha256"]


def test_the_golden_hashes_cover_this_version_and_all_of_it():
    assert golden.recorded()["engine_version"] == bardo_synth.ENGINE_VERSION
    racks = [golden.snapshot_of(case)["rack"] for case in CASES]
    assert {module["type"] for rack in racks for module in rack["modules"]} == set(MODULE_TYPES)
    for name in bardo_synth.PRESET_NAMES:
        own = [case for case in CASES if case["rack"] == name]
        assert {case["emotion"] for case in own} == set(bardo_synth.EMOTIONS)
        assert {case["phase"] for case in own} == set(bardo_synth.PHASES)
    assert len({case["pcm_sha256"] for case in CASES}) == len(CASES)


def test_only_exactly_rounded_operations_are_used():
    found = {path.name: [*inexact_operations(path.read_text("utf-8"))] for path in SOURCES}
    assert {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    "line", ["np.sin(x)", "x ** 2", "a @ b", "x.sum()", "from math import exp", "import math"]
)
def test_the_guard_catches(line):
    assert [*inexact_operations(line)]


def test_our_series_agree_with_the_maths_library():
    x = np.linspace(-20, 20, 4001)
    assert np.allclose([exact.exp2(v) for v in x.tolist()], np.exp2(x), rtol=1e-9, atol=0)
    assert np.allclose([exact.log2(v) for v in np.exp2(x).tolist()], x, rtol=0, atol=1e-9)
    assert np.allclose(exact.sine(x), np.sin(2 * np.pi * x), rtol=0, atol=1e-12)


@settings(max_examples=10)
@given(st.lists(st.integers(0, 12_000), min_size=1, max_size=12))
def test_the_size_of_each_call_makes_no_difference(sizes):
    song = Song(snapshot())
    pieces = np.concatenate([song.render(size) for size in sizes])
    assert pieces.dtype == np.float32
    assert pieces.tobytes() == Song(snapshot()).render(sum(sizes)).tobytes()


def test_a_browser_that_writes_whole_floats_as_integers_hears_the_same():
    original = snapshot(phase="declining", pleasure=1.0, arousal=0.0, surprise_rate=0.0)
    reread = json.loads(
        json.dumps(original, sort_keys=True),
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )
    assert Song(reread).render(240_000).tobytes() == Song(original).render(240_000).tobytes()


def test_songs_share_nothing_and_leave_their_snapshot_alone():
    given_snapshot = snapshot()
    untouched = copy.deepcopy(given_snapshot)
    alone = Song(given_snapshot).render(96_000)
    song, other = Song(given_snapshot), Song(snapshot("anxious_volatile"))
    halves = [(song.render(48_000), other.render(48_000))[0] for _ in range(2)]
    assert np.concatenate(halves).tobytes() == alone.tobytes()
    assert given_snapshot == untouched


def test_playing_loads_nothing_beyond_numpy_and_a_few_small_modules():
    script = (
        "import sys, numpy; before = set(sys.modules); import bardo_synth as b;"
        "[b.Song(b.audition(b.preset(name))).render(9600) for name in b.PRESET_NAMES];"
        "print(*(name for name in set(sys.modules) - before if not name.startswith('bardo')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) <= {"bisect", "_bisect"}


def test_an_engine_version_that_is_not_installed_is_named():
    assert bardo_synth.song_class(bardo_synth.ENGINE_VERSION) is Song
    with pytest.raises(bardo_synth.SoundError, match="'99' is not installed; this one plays 1"):
        bardo_synth.song_class("99")


def test_the_hash_is_of_interleaved_little_endian_16_bit_samples():
    samples = np.array([[0.0, 1.0], [-1.0, 0.5]], np.float32)
    assert bardo_synth.pcm16(samples) == bytes.fromhex("0000 ff7f 0180 0040")
