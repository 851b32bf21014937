import gzip
import io
import json
import wave

import av
import numpy as np
import pytest

import bardo_synth
from apps.nfts.audio import encode_preview, write_wav
from bardo_synth import HASHED_FRAMES, SAMPLE_RATE


def decode(opus):
    with av.open(io.BytesIO(opus)) as container:
        stream = container.streams.audio[0]
        assert (container.format.name, stream.codec.name) == ("ogg", "opus")
        assert (stream.sample_rate, stream.channels) == (SAMPLE_RATE, 2)
        return np.concatenate([frame.to_ndarray() for frame in container.decode(stream)], axis=1).T


@pytest.fixture(scope="module")
def token():
    snapshot = bardo_synth.audition(bardo_synth.preset("ambient_default"), "anger")
    samples = bardo_synth.Song(snapshot).render(HASHED_FRAMES)
    return snapshot, samples, encode_preview(samples)


def test_the_preview_is_the_first_minute_in_step_with_the_engine(token):
    _, samples, preview = token
    heard, middle = decode(preview), slice(5 * SAMPLE_RATE, 55 * SAMPLE_RATE)
    assert len(heard) == HASHED_FRAMES
    assert np.corrcoef(heard[middle].ravel(), samples[middle].ravel())[0, 1] > 0.95


def test_the_preview_fades_over_five_seconds_at_each_end(token):
    _, samples, preview = token
    heard = decode(preview)

    def gain(second):
        moment = slice(round((second - 0.1) * SAMPLE_RATE), round((second + 0.1) * SAMPLE_RATE))
        return heard[moment].std() / samples[moment].std()

    gains = [gain(second) for second in (0.5, 2.5, 5.5, 54.5, 57.5, 59.5)]
    assert gains == pytest.approx([0.1, 0.5, 1, 1, 0.5, 0.1], abs=0.08)


def test_a_snapshot_and_its_preview_fit_their_budget(token):
    snapshot, _, preview = token
    assert len(preview) * 8 / 60 == pytest.approx(32_000, rel=0.05)
    assert len(preview) + len(gzip.compress(json.dumps(snapshot).encode())) <= 265_000


def test_a_wav_holds_the_bytes_that_are_hashed(token):
    samples = token[1][:SAMPLE_RATE]
    write_wav(file := io.BytesIO(), [samples])
    with wave.open(io.BytesIO(file.getvalue())) as wav:
        assert wav.getparams()[:4] == (2, 2, SAMPLE_RATE, SAMPLE_RATE)
        assert wav.readframes(SAMPLE_RATE) == bardo_synth.pcm16(samples)
