"""The world's pages, and what an owner's choices keep off every page."""

import html
import re

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.events.models import GolemEvent
from apps.events.serializing import to_wire
from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.legacy import Testament as Will
from apps.golems.mind.protocol.records import Dream, Entry
from apps.golems.mind.protocol.terms import Claim
from apps.golems.models import Golem, Intent
from apps.market import clock
from apps.nfts.models import Standing, Token
from apps.portal.gallery import sorting
from apps.portal.solaris import lights
from apps.world import solaris
from apps.world.models import Commons, LetheEntry, LibraryEntry, Placing
from tests.fixtures.commons import _society, believe, society  # noqa: F401
from tests.fixtures.golems import hatch
from tests.portal.conftest import HOSTILE_NAME, client_of

# ruff: noqa: F811


def read(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return html.unescape(response.text)


def everything_a_visitor_can_reach():
    """Each page once, but for its query, and two of Lethe's entries."""
    client, waiting, seen, pages = Client(), ["/"], {"/"}, []
    while waiting:
        response = client.get(path := waiting.pop())
        assert response.status_code in (200, 302), path
        pages.append(html.unescape(response.text))
        for link in set(re.findall(r'<a [^>]*?href="(/[^"#?]*)', response.text)) - seen:
            seen.add(link)
            if not re.match(r"/accounts/|/world/lethe/([3-9]|\d\d)|.*\.png", link):
                waiting.append(link)
    return "\n".join(pages)


def place(golem):
    friday = Commons.objects.get().ranked_at
    row = {"board": "performance", "division": "7", "value": -1.5, "rank": 1, "previous": 3}
    Placing.objects.create(friday=friday, golem=golem, clade=golem.member.clade, **row)


def secrets_of(society):
    will, dream = (
        stored_records.one(society.ember.pk, Will, 1),
        stored_records.newest(society.moth.pk, Dream)[0],
    )
    return {
        "shares_last_words": will.last_words.splitlines()[0],
        "shares_dreams": dream.journal.splitlines()[0].rpartition("sibling")[2],
        "shares_nav": words.dollars(society.moth.vitals.nav),
        "shares_leaderboards": "−1.50",
    }


def test_by_default_strangers_see_a_golem_and_its_grave_and_nothing_that_is_opt_in(society):
    place(society.moth)
    Golem.objects.filter(pk=society.resident.pk).update(hidden=True)  # it shares the same market
    society.moth.owner.username = "a-private-person"
    society.moth.owner.save()
    seen = everything_a_visitor_can_reach()

    assert all(name in seen for name in ("Moth", "† Ember", "gave Moth an insight"))
    assert [name for name, secret in secrets_of(society).items() if secret in seen] == []
    assert not [
        entry for entry in stored_records.newest(society.moth.pk, Entry) if entry.text in seen
    ]
    assert "a-private-person" not in seen


def test_each_choice_opens_its_own_secret_and_no_other(society):
    place(society.moth)
    owner, secrets = client_of(society.moth.owner), secrets_of(society)
    paths = [
        reverse("hearth:index", args=[society.moth.pk]),
        reverse("memorial:index", args=[society.ember.pk]),
        reverse("leaderboards:index"),
    ]
    for choice in secrets:
        owner.post(
            reverse("privacy:index", args=[society.moth.pk]), {choice: "on", "everyone": "on"}
        )
        seen = "".join(read(Client(), path) for path in paths)
        assert [name for name, secret in secrets.items() if secret in seen] == [choice]
    assert not Golem.objects.get(pk=society.wick.pk).shared


def test_a_hidden_line_is_on_no_page_and_in_no_total(society):
    place(society.moth)
    mint(society.moth)
    owner, clade = client_of(society.moth.owner), society.moth.member.clade
    chosen = {"hidden": "on", "shares_leaderboards": "on", "everyone": "on"}
    owner.post(reverse("privacy:index", args=[society.moth.pk]), chosen)
    heir = hatch("Ember II", society.ember.owner, Golem.objects.get(pk=society.ember.pk))
    seen, sea = everything_a_visitor_can_reach(), solaris.sea(clock.now())

    assert not re.findall(rf"\b(Moth|Ember|{clade})\b", seen)
    assert "Wick" in seen
    assert (sea.living, sea.dead, sea.clades) == (2, 0, 2)
    for path in (heir.get_absolute_url(), f"/golems/{heir.pk}/log/", clade.get_absolute_url()):
        assert Client().get(path).status_code == 404
        assert client_of(society.wick.owner).get(path).status_code == 404
        assert owner.get(path).status_code == 200


@pytest.mark.parametrize(
    ("kind", "field", "choice"),
    [
        ("heartbeat.tick", "nav", "nav"),
        ("dream.complete", "title", "dreams"),
        ("necrocracy.golem_died", "last_words", "last_words"),
    ],
)
def test_the_log_gives_strangers_an_opt_in_field_only_by_its_choice(society, kind, field, choice):
    event = GolemEvent.objects.filter(type=kind).first()
    others = {"nav", "dreams", "last_words"} - {choice}

    assert field not in to_wire(event, owner=False, shared=others)
    assert to_wire(event, owner=False, shared={choice})[field] == event.data[field]


def test_lethe_names_no_author_and_shows_nothing_before_it_surfaces(society):
    entry = society.ember.offerings.first().entry
    for path in (reverse("lethe:index"), entry.get_absolute_url()):
        page = read(client_of(society.wick.owner), path)
        assert str(entry) in page
        assert "Ember" not in page

    LetheEntry.objects.filter(pk=entry.pk).update(surfaces_at=clock.now() + 1)
    assert str(entry) not in read(Client(), reverse("lethe:index"))
    assert Client().get(entry.get_absolute_url()).status_code == 404


def test_a_clade_s_lessons_are_read_by_its_owner_alone(society):
    path = society.moth.member.clade.get_absolute_url()
    title = society.moth.loans.filter(channel="clade").first().title

    assert title in read(client_of(society.moth.owner), path)
    assert title not in read(client_of(society.wick.owner), path)


def test_an_empty_world_says_so_on_every_page(society):
    Golem.objects.update(hidden=True)
    LetheEntry.objects.all().delete()
    for name, words_for_it in {
        "landing:index": "Nobody is alive on the sea",
        "solaris:index": "No light is on the water",
        "clades:index": "No clade has anybody living",
        "lethe:index": "The river is dry",
        "bloodstains:index": "Nobody has died here yet",
        "leaderboards:index": "Nobody stands here yet",
        "library:index": "The shelves are bare",
    }.items():
        assert words_for_it in read(client_of(society.wick.owner), reverse(name))


def test_residents_are_labelled_and_counted(society):
    Golem.objects.filter(pk=society.wick.pk).update(name=HOSTILE_NAME)
    page = Client().get(reverse("solaris:index")).text

    assert re.findall(r">(\w+)</a> <span class=\"label\">Resident", page) == ["Ashlight"]
    assert "Ashlight, Resident</text>" in page
    assert HOSTILE_NAME not in page
    assert "<dt>Living</dt><dd>3</dd>" in page


def test_the_library_is_its_owner_s_alone(society):
    owner, stranger = client_of(society.moth.owner), client_of(society.wick.owner)
    newborn = hatch("Tallow", society.wick.owner)
    entries = owner.get(reverse("library:export")).json()["entries"]
    assert entries[0]["title"] in read(owner, reverse("library:index"))
    assert stranger.get(reverse("library:export")).json()["entries"] == []

    stolen = {"golem": newborn.pk, "entries": [entry["id"] for entry in entries]}
    refused = stranger.post(reverse("library:equip"), stolen, follow=True)
    assert "Choose a loadout" in refused.text
    assert not newborn.inbox.exists()
    for name in ("library:equip", "library:deposit"):
        for golem in (society.moth.pk, "", "9" * 30, "²"):
            assert stranger.post(reverse(name), {"golem": golem}).status_code == 404
        assert Client().post(reverse(name)).url.startswith(reverse("account_login"))
    for name in ("library:index", "library:export"):
        assert Client().get(reverse(name)).url.startswith(reverse("account_login"))


def test_an_owner_copies_from_the_living_and_equips_by_hand(society):
    owner, newborn = client_of(society.moth.owner), hatch("Tallow", society.moth.owner)
    claim = Claim(("weekend", "desert"), "fall", 4)
    believe(society.moth, claim, "warning")
    owner.post(reverse("library:deposit"), {"golem": society.moth.pk})
    shelved = LibraryEntry.objects.get(author=society.moth, subject__startswith="weekend")
    assert f'name="entries" value="{shelved.pk}"' in read(owner, reverse("library:index"))

    owner.post(reverse("library:equip"), {"golem": newborn.pk, "entries": [shelved.pk, "x"]})
    assert [lore.claim for lore in newborn.inbox.get().letter.lore] == [claim]


def test_the_library_says_why_it_will_not_equip_the_old_or_copy_the_dead(society):
    owner = client_of(society.moth.owner)
    old = {"golem": society.moth.pk, "loadout": "optional"}
    dead = {"golem": society.ember.pk}

    assert "in its first day" in owner.post(reverse("library:equip"), old, follow=True).text
    assert "has died" in owner.post(reverse("library:deposit"), dead, follow=True).text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/world/?phase=%00&page=-3", 200),
        ("/world/leaderboards/clade/?division=x&page=x", 200),
        ("/world/water/fog.svg", 200),
        ("/world/lethe/river.svg", 200),
        ("/world/water/sleet.svg", 404),
        ("/world/leaderboards/riches/", 404),
        (f"/world/clades/{10**30}/", 404),
        (f"/world/lethe/{10**30}/", 404),
    ],
)
def test_an_odd_address_is_answered_plainly(society, path, status):
    assert Client().get(path).status_code == status


def mint(golem, **fields):
    """Only the row: a wall reads nothing else."""
    intent = Intent.objects.create(golem=golem, key=f"row {Token.objects.count()}", payload={})
    facts = {"tick": 1, "at": 1, "generation": 0, "vitality": 1, "state": "minted", "title": "Noon"}
    return Token.objects.create(golem=golem, intent=intent, **facts, **fields)


def test_a_wall_pages_through_the_valued_and_then_the_rest(society):
    ids = []
    for value in (2, None, 1, None, 2, 3, None):
        ids.append(mint(society.wick, rating=value).pk)
        Standing.objects.create(token_id=ids[-1], asking_wei=value, ends_at=value)
    tokens = Token.objects.minted().exclude(pk=ids[5])
    rising, falling = [2, 4, 0, 6, 3, 1], [4, 0, 2, 6, 3, 1]
    orders = {"cheap": rising, "ending": rising, "dear": falling, "rating": falling}

    for name, places in (orders | {"": [6, 4, 3, 2, 1, 0]}).items():
        for size in (1, 2, 3, 6):
            wall = sorting.SortedTokenIds(tokens, sorting.ORDERS[name])
            paged = [key for at in range(0, len(wall), size) for key in wall[at : at + size]]
            assert paged == [ids[place] for place in places]


@given(st.lists(st.integers(1, 12), max_size=40))
def test_every_light_lies_on_the_water(sizes):
    found = [solaris.Light(key, 1, 0.5, 0, 0) for key, n in enumerate(sizes, 1) for _ in range(n)]
    sea = solaris.Sea(found, {"stable": len(found)}, 0, 0, len(sizes), 0, [])
    lamps = [lamp for group in lights.clade_lights(sea, 0) for lamp in group.lamps]

    assert len(lamps) == len(found)
    assert all(1 < float(lamp.x) < 99 and 38 < float(lamp.y) < 95 for lamp in lamps)
