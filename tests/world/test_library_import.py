import json
from itertools import combinations, islice
from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from apps.common.errors import Refusal
from apps.golems import stored_records
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import Claim, Effect
from apps.world import library, library_import
from apps.world.lessons import Lesson
from tests.fixtures.commons import SLOW, believe
from tests.fixtures.golems import begin_world, hatch, live_for
from tests.fixtures.knowledge import CLAIMS, member, signed_in, stock_a_library
from tests.fixtures.served import web_server
from tests.released.browsing import Browser


@pytest.fixture
def export(db):
    owner = stock_a_library()
    believe(owner.golems.get(), None, "heuristic", method="momentum")
    library.copy_from_life(owner.golems.get())
    return signed_in(owner).get(reverse("library:export")).json()


def upload(client, data):
    sent = {"export": SimpleUploadedFile("library.json", data)}
    return client.post(reverse("library:import"), sent, follow=True)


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
    taken = [
        each for each in stored_records.newest(moth.pk, Entry) if each.origin.kind == "library"
    ]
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
        ("16 MB", b" " * (library_import.LARGEST_BYTES + 1)),
        ("not text in UTF-8", b"\x89PNG\r\n\x1a\n"),
        ("line 2, column 1", b"{\n"),
        ("too long a number", b"1" * 5000),
        ("lacks its format", b"[]"),
        ("newer portal", json.dumps(export | {"version": 2}).encode()),
        ("version is in quotes", json.dumps(export | {"version": "1"}).encode()),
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


def fill_library(owner, letter="w"):
    """As many entries as can be imported, each as long as it may be."""
    claims = (
        Claim(cues.in_order(pair), effect, hours)
        for hours in range(2, 25)
        for pair in combinations(cues.CUES, 2)
        for effect in get_args(Effect)
    )
    words = {"title": letter * 120, "text": letter * 2000, "method": None, "confidence": 1}
    lessons = (Lesson(type="warning", claim=claim, **words) for claim in claims)
    library_import.store(owner.pk, list(islice(lessons, library_import.MOST_ENTRIES)))


def test_a_full_library_moves_whole_through_the_real_server(transactional_db):
    begin_world()
    owner, heir = member("owner"), member("heir")
    fill_library(owner)
    believe(golem := hatch(owner=owner), CLAIMS[0])
    library.copy_from_life(golem)
    as_first_released = json.dumps(library.export(owner.pk), indent=2).encode()
    assert len(as_first_released) > 12 * 2**20

    with web_server() as server:
        browser = Browser(server.origin)
        for name, cookie in signed_in(heir).cookies.items():
            browser.session.cookies.set(name, cookie.value)
        browser.submit("/library/", "/library/import/", {}, {"export": as_first_released})

    assert heir.library.count() == owner.library.count() == library_import.MOST_ENTRIES + 1


def test_no_import_makes_a_library_whose_export_could_not_be_imported(db):
    begin_world()
    owner = member("owner")

    with pytest.raises(Refusal, match="past 16 MB"):
        fill_library(owner, "語")
    assert not owner.library.exists()
