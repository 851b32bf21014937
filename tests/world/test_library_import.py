import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from apps.golems import archive
from apps.golems.mind.records import Entry
from apps.world import library, library_import
from tests.fixtures.commons import SLOW, believe
from tests.fixtures.golems import hatch, live_for
from tests.fixtures.knowledge import CLAIMS, member, signed_in, stock_a_library


@pytest.fixture
def export(db):
    owner = stock_a_library()
    believe(owner.golems.get(), None, "heuristic", method="momentum")
    library.copy_from_life(owner.golems.get())
    return signed_in(owner).get(reverse("library-export")).json()


def upload(client, data):
    sent = {"export": SimpleUploadedFile("library.json", data)}
    return client.post(reverse("library-import"), sent, follow=True)


def test_an_export_comes_back_at_half_confidence_however_it_was_saved(export):
    heir = member("heir")
    client, text = signed_in(heir), json.dumps(export, indent=2).replace("\n", "\r\n")

    assert "Of 3 entries, the Library lacked 3." in upload(client, text.encode("utf-16")).text
    assert "lacked 0." in upload(client, text.encode("utf-8-sig")).text
    assert upload(Client(), text.encode()).request["PATH_INFO"] == reverse("account_login")

    again = library.export(heir.pk)["entries"]
    assert {each["text"] for each in again} == {each["text"] for each in export["entries"]}
    assert {(each["confidence"], each["source"], *each["held_by"]) for each in again} == {
        (0.45, "imported")
    }

    moth = hatch("Moth", heir, **SLOW)
    library.equip(moth, library.volumes(heir.pk))
    live_for(1)
    taken = [each for each in archive.newest(moth.pk, Entry) if each.origin.kind == "library"]
    assert {each.claim for each in taken} == {*CLAIMS, None}

    believe(moth, CLAIMS[0])
    library.copy_from_life(moth)
    assert heir.library.get(subject="america:wilder:1").author == moth


def test_a_bad_file_is_refused_whole_and_with_its_cause(export):
    def with_last(**change):
        first = next(each for each in export["entries"] if each["claim"])
        return json.dumps(export | {"entries": [first, first | change]}).encode()

    claim = {"cues": ["america"], "effect": "rise", "hours": 1}
    faults = [
        ("not JSON", b"title,text\n"),
        ("not JSON", b"[" * 100_000),
        ("6 MB", b" " * (library_import.LARGEST_BYTES + 1)),
        ("lacks its format", b"[]"),
        ("newer portal", json.dumps(export | {"version": 2}).encode()),
        ("5,000 entries", json.dumps(export | {"entries": [{}] * 5001}).encode()),
        ("Entry 2, claim: it needs one cue", with_last(claim=claim | {"cues": ["moon"]})),
        ("Entry 2, claim: its hours", with_last(claim=claim | {"hours": 0})),
        ("Entry 2: every entry has a claim", with_last(claim=None)),
        ("Entry 2: a heuristic has a method", with_last(type="heuristic")),
        ("Entry 2, confidence", with_last(confidence=float("nan"))),
        ("Entry 2, title", with_last(title="a\0b")),
        ("Entry 2, text", with_last(text="\ud800")),
    ]
    heir = member("heir")

    for cause, data in faults:
        assert cause in upload(signed_in(heir), data).text
    assert not heir.library.exists()
