import hashlib
import io
import json
import re
import wave

import av
import pytest
from django.core.management import CommandError, call_command

import bardo_synth
from apps.nfts.sound_files import LARGEST_BYTES, read_rack

RACK = bardo_synth.preset("deep_dream") | {"description": "Rêve — 夢"}
SNAPSHOT = bardo_synth.audition(RACK, "fear", "stable", seed=9)
METADATA = {"name": "Golem #7", "sonification": SNAPSHOT | {"engine": {"version": "1"}}}


def hash_of(snapshot, frames=24_000):
    return bardo_synth.pcm_sha256(bardo_synth.Song(snapshot).render(frames))


@pytest.fixture
def render(tmp_path):
    def run(source, *options, out="out.wav"):
        if isinstance(source, bytes):
            (tmp_path / "in.json").write_bytes(source)
            source = tmp_path / "in.json"
        stdout = io.StringIO()
        arguments = [str(source), "--seconds=0.5", "--json", "-o", str(tmp_path / out), *options]
        call_command("sound", "render", *arguments, stdout=stdout)
        return json.loads(stdout.getvalue())

    return run


def test_a_preset_becomes_a_wav_of_the_hash_that_is_reported(render, tmp_path):
    facts = render("Ambient_Default", "--seconds=4.5", "--emotion=Joy", "--phase=DECLINING")
    played = bardo_synth.audition(bardo_synth.preset("ambient_default"), "joy", "declining")
    assert facts["pcm_sha256"] == hash_of(played, 216_000)
    assert facts["seconds"] == 4.5
    assert facts["render_seconds"] > 0
    with wave.open(str(tmp_path / "out.wav")) as wav:
        assert wav.getnframes() == 216_000
        assert hashlib.sha256(wav.readframes(216_000)).hexdigest() == facts["pcm_sha256"]


def test_the_ending_of_the_name_chooses_opus(render, tmp_path):
    render("minimal_drone", "--seconds=3", out="out.OPUS")
    with av.open(tmp_path / "out.OPUS") as container:
        assert sum(frame.samples for frame in container.decode(audio=0)) == 144_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("document", "played"),
    [(METADATA, SNAPSHOT), (SNAPSHOT, SNAPSHOT), (RACK, bardo_synth.audition(RACK))],
    ids=["metadata", "snapshot", "preset"],
)
def test_each_kind_of_file_plays_however_it_was_saved(render, document, played, encoding):
    content = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert render(content.encode(encoding))["pcm_sha256"] == hash_of(played)
    assert read_rack(content.encode(encoding))["description"] == "Rêve — 夢"


def test_a_token_can_be_heard_in_another_mood(render):
    facts = render(json.dumps(METADATA).encode(), "--emotion=joy", "--phase=declining")
    assert facts["pcm_sha256"] == hash_of(bardo_synth.audition(RACK, "joy", "declining", seed=9))


REFUSALS = [
    ("ambient", (), "'ambient' is neither a file nor a preset; the presets are ambient_default"),
    ("emergence", ("--emotion=glee",), "emotion: unknown name 'glee'; there are joy, trust"),
    ("emergence", ("--seconds=nan",), "'nan' is not a number from 0.01 to 21600"),
    (b"", (), "in.json: it is empty"),
    (b'{"name": ', (), "it is not JSON: Expecting value (line 1, column 10)"),
    (b'{"name": "r\xeave"}', (), "save it as UTF-8"),
    (b"[" * 200_000, (), "nested too deeply"),
    (b"1" * 10_000, (), "too many digits"),
    (b" " * (LARGEST_BYTES + 1), (), "larger than 2 MB"),
    (b"[]", (), "one JSON object"),
    (b'{"name": "Golem #7"}', (), "there is no sound in it"),
    (b'{"sonification": {}}', (), "in.json: sonification.cortical_state: is missing"),
    (b'{"name": "x", "cables": [], "modules": [{"id": NaN}]}', (), "preset.modules[0].id"),
    (json.dumps(SNAPSHOT | {"engine": {"version": "9"}}).encode(), (), "'9' is not installed"),
]


@pytest.mark.parametrize("case", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_a_refusal_names_its_cause_and_keeps_the_old_file(render, tmp_path, case):
    source, options, message = case
    (tmp_path / "out.wav").write_bytes(b"kept")
    with pytest.raises(CommandError, match=re.escape(message)):
        render(source, *options)
    assert (tmp_path / "out.wav").read_bytes() == b"kept"


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("out.mp3", "must end in .wav or .opus"),
        ("no/out.wav", "no such folder"),
        ("d.wav", "d.wav"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused(render, tmp_path, out, message):
    (tmp_path / "d.wav").mkdir()
    with pytest.raises(CommandError, match=message):
        render("emergence", out=out)
    assert [path.name for path in tmp_path.iterdir()] == ["d.wav"]
