"""The achievements' pages, for owner, stranger and visitor."""

import re
from pathlib import Path

import pytest
from django.urls import reverse

from apps.achievements import awards, log_reader
from apps.achievements.catalogue import BY_KEY, CATALOGUE
from apps.achievements.models import LastWordsRead, Promotion, Unlock
from apps.events.models import GolemEvent
from apps.golems.models import Golem
from apps.market import clock
from apps.portal.achievements import badges
from apps.portal.achievements.views import VIEWS
from tests.fixtures.golems import hatch, live_for, person, retire

HIDDEN = [each for each in CATALOGUE if each.hidden]
PAGE = reverse("achievements:index")


def earn(golem, *keys):
    event = GolemEvent.objects.filter(golem_id=golem.pk).last()
    for key in keys:
        awards.award(golem.owner_id, BY_KEY[key], event, clock.now())


def listed(client, **query):
    return [seal for each in client.get(PAGE, query).context["chapters"] for seal in each.seals]


def names(seals):
    return [seal.achievement.name for seal in seals]


def announced(client):
    return client.post(reverse("achievements:announce"))


def test_an_owner_has_four_views_and_the_nearest_come_first(people):
    live_for(1)
    log_reader.sweep()

    near = listed(people.owner)
    assert "Quickening" in names(near)
    assert [seal.share for seal in near] == sorted((seal.share for seal in near), reverse=True)
    assert all(0 < seal.share < 1 for seal in near)
    assert "First Breath" in names(listed(people.owner, view="recent"))
    assert len(listed(people.owner, view="categories")) == 92
    assert names(listed(people.owner, q="  HEARTBEATS lineage ")) == ["Century"]
    assert "Nothing matches “&lt;b&gt;”" in people.owner.get(PAGE, {"q": "<b>"}).text
    assert listed(people.stranger) == listed(people.stranger, view="recent") == []
    assert len(listed(people.visitor, view="recent")) == 92


def test_no_two_seals_are_alike(people):
    shown = [seal for seal in badges.of_owner(None) if not seal.is_masked]
    assert len({re.search(' d="(.*?)"', seal.engraving)[1] for seal in shown}) == 87


def test_the_share_counts_real_owners(people):
    hatch("Resident")
    hatch("Other", person("other"))
    earn(people.golem, "first_breath")

    assert (
        "1 of 2 owners"
        in people.visitor.get(reverse("achievements:achievement", args=["first_breath"])).text
    )


def test_a_hidden_one_is_named_only_to_whoever_earned_it(people):
    secret = BY_KEY["night_owl"]
    earn(people.golem, secret.key)
    retire(people.golem)
    pages = [f"{PAGE}?view={view}&q=hidden" for view in VIEWS]
    pages += [reverse(name, args=[people.golem.pk]) for name in ("memorial:index", "spectre:index")]
    own_page = reverse("achievements:achievement", args=[secret.key])

    for client in (people.owner, people.stranger, people.visitor):
        text = "".join(client.get(url).text for url in pages)
        for each in HIDDEN:
            is_theirs = each == secret and client is people.owner
            assert {word in text for word in (each.name, each.key, each.condition)} == {is_theirs}
        assert client.get(own_page).status_code == (200 if client is people.owner else 404)
    assert "???" in people.visitor.get(pages[-2]).text
    assert listed(people.stranger, q="night owl") == listed(people.stranger, q="hidden") == []


def test_no_static_file_names_a_hidden_one():
    files = (Path(__file__).parents[2] / "static").rglob("*.*")
    text = "".join(file.read_text() for file in files)
    assert "bardo:honours" in text
    assert not [each for each in HIDDEN if each.name in text or each.key in text]


def test_unlocks_are_announced_in_turn_once_and_to_their_owner_alone(people):
    earn(people.golem, "first_breath", "sage")

    assert announced(people.visitor).url == reverse("account_login")
    assert announced(people.stranger).status_code == 204
    assert people.owner.get(reverse("achievements:announce")).status_code == 405
    assert "First Breath" in announced(people.owner).text
    assert "Sage" in announced(people.owner).text
    assert announced(people.owner).status_code == 204


def test_after_an_absence_there_is_one_unlock_and_one_ceremony(people):
    earn(people.golem, "first_breath", "fortune", "sage", "quickening")
    Promotion.objects.bulk_create(Promotion(golem=people.golem, tier=n, at=0) for n in (2, 3))

    unlock = announced(people.owner).text
    assert "Fortune" in unlock
    assert "And 3 more" in unlock
    assert "III · Journeyman" in announced(people.owner).text
    assert announced(people.owner).status_code == 204


@pytest.mark.parametrize("route", ["memorial:index", "hearth:index"])
def test_last_words_count_when_they_are_shown(people, route):
    url = reverse(route, args=[retire(people.golem).pk])
    for client in (people.owner, people.owner, people.stranger, people.visitor):
        client.get(url)
    assert LastWordsRead.objects.get().owner == people.golem.owner

    Golem.objects.update(shares_last_words=True)
    people.stranger.get(url)
    assert LastWordsRead.objects.count() == 2
    assert not Unlock.objects.exists()
