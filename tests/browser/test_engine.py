"""The built engine: what it weighs, and that browsers make the very samples that CPython does."""

import gzip

import brotli
import pytest
from django.conf import settings

from tests.fixtures.player import render_in
from tests.synth import golden


@pytest.mark.parametrize("browser_name", ["chromium", "firefox"])
def test_golden_hashes(site, browser_name):
    """A spread of them. `tests.bench.golden_browsers` runs them all."""
    cases = golden.recorded()["cases"][::-12]
    songs = {case["name"]: (golden.snapshot_of(case), case["seconds"]) for case in cases}
    assert render_in(browser_name, site, songs) == {
        case["name"]: case["pcm_sha256"] for case in cases
    }, "if the synth has changed, build the engine again"


def test_it_fits_the_budget_even_from_a_server_that_compresses_nothing():
    worker = (settings.BUILT_DIR / "engine" / "worker.js").read_bytes()
    assert len(worker) <= 5_000_000
    assert worker.isascii(), "so no server's charset can spoil it"
    for suffix, codec in {"br": brotli, "gz": gzip}.items():
        copy = settings.BUILT_DIR / "compressed" / f"worker.js.{suffix}"
        assert codec.decompress(copy.read_bytes()) == worker
