"""The Spectre's page, memorials, the graveyard and the collection, for each kind of reader."""

import html
import io
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from PIL import Image

from apps.events.models import GolemEvent
from apps.golems import spectre_looks, stored_records
from apps.golems.mind.protocol.legacy import Testament as Will
from apps.golems.models import Golem
from apps.portal.layout.share_images import can_letter
from apps.portal.spectre import embedding
from tests.fixtures.golems import hatch, person, retire


def text_of(client, route, *arguments, **query):
    response = client.get(reverse(route, args=arguments), query)
    assert response.status_code == 200
    return html.unescape(response.text)


def change(golem, **fields):
    Golem.objects.filter(pk=golem.pk).update(**fields)


def test_a_memorial_keeps_last_words_and_figures_from_strangers_until_they_are_shared(people):
    golem = retire(people.golem)
    will = stored_records.one(golem.pk, Will, 1)
    farewell = will.last_words.rpartition(". ")[2]

    def found_by(client):
        page = text_of(client, "memorial:index", golem.pk)
        return [part in page for part in (farewell, will.recap, "Let the line rest")]

    def card():
        return people.owner.get(reverse("memorial:share-image", args=[golem.pk])).content

    private = card()
    assert found_by(people.owner) == [True, True, True]
    assert found_by(people.stranger) == found_by(people.visitor) == [False, False, False]
    assert "Within 2% of even" in text_of(people.visitor, "memorial:index", golem.pk)
    change(golem, shares_last_words=True)
    assert found_by(people.visitor) == [True, False, False]
    assert Image.open(io.BytesIO(private)).size == (1200, 630)
    assert card() != private


def test_the_living_have_no_memorial_and_cannot_be_mourned(people):
    pk = people.golem.pk
    people.owner.post(reverse("memorial:mourn", args=[pk]), {"rest": ""})

    assert people.owner.get(reverse("memorial:index", args=[pk])).url == reverse(
        "hearth:index", args=[pk]
    )
    assert people.owner.get(reverse("memorial:share-image", args=[pk])).status_code == 404
    assert Golem.objects.get().mourning == "unseen"


def test_a_line_let_rest_stays_so_and_can_still_have_an_heir(people):
    golem = retire(people.golem)
    mourn = reverse("memorial:mourn", args=[golem.pk])

    assert "while you were away" in text_of(people.owner, "graveyard:index")
    assert people.stranger.post(mourn, {"rest": ""}).status_code == 403
    people.owner.post(mourn, {"rest": ""})
    people.owner.post(mourn)
    assert "while you were away" not in text_of(people.owner, "graveyard:index")
    assert "You let this line rest" in text_of(people.owner, "memorial:index", golem.pk)
    assert reverse("hatch:heir", args=[golem.pk]) in text_of(
        people.owner, "memorial:index", golem.pk
    )


def test_a_hidden_golem_is_nowhere_for_strangers(people):
    parent = retire(people.golem)
    heir = retire(hatch("Secret", parent.owner, parent))
    change(heir, hidden=True)
    urls = [
        reverse(name, args=[heir.pk])
        for name in ("memorial:index", "memorial:share-image", "spectre:index")
    ]
    pictures = [embedding.form_url(heir), embedding.still_url(heir)]

    assert {people.stranger.get(url).status_code for url in urls + pictures} == {404}
    assert all("private" in people.owner.get(url)["Cache-Control"] for url in pictures)
    for page in (("graveyard:index",), ("memorial:index", parent.pk), ("lineage:index", parent.pk)):
        assert "Secret" in text_of(people.owner, *page)
        assert "Secret" not in text_of(people.visitor, *page)


def test_graves_sort_three_ways_and_a_sharpe_needs_its_owners_leave(people):
    other = person("other")
    graves = {"Ember": people.golem, "Shy": hatch("Shy", other), "Bold": hatch("Bold", other)}
    for golem in graves.values():
        assert retire(golem).final_age > 0
    change(graves["Ember"], final_sharpe=2, final_age=10**6)
    change(graves["Shy"], final_sharpe=3)
    change(graves["Bold"], final_sharpe=1, shares_leaderboards=True)

    def names(client, **query):
        return [each.name for each in client.get("/graveyard/", query).context["graves"]]

    assert names(people.owner) == ["Ember"]
    assert names(people.visitor, order="\x00", whose="mine", page="x") == ["Bold", "Shy", "Ember"]
    assert names(people.visitor, order="lifespan") == ["Ember", "Bold", "Shy"]
    assert names(people.owner, order="sharpe", whose="all") == ["Ember", "Bold", "Shy"]
    assert "3.00" not in text_of(people.visitor, "graveyard:index", order="sharpe")


def test_a_secret_adornment_is_given_once_and_named_to_its_owner_alone(people):
    change(people.golem, rarity="common")
    birth = GolemEvent.objects.get(type="lifecycle.booted")
    marks = {
        spectre_looks.add_seal(birth, key="owl", reason="Night Owl", secret=True) for _ in range(2)
    }

    assert len(marks) == 1
    assert "Night Owl" in text_of(people.owner, "spectre:index", people.golem.pk)
    assert "Night Owl" not in text_of(people.visitor, "spectre:index", people.golem.pk)
    assert "???" in text_of(people.visitor, "spectre:index", people.golem.pk)


def test_the_collection_is_its_owners_and_shows_the_odds(people):
    change(hatch("Prize", people.golem.owner), rarity="legendary")
    change(people.golem, rarity="epic")
    page = text_of(people.owner, "sprites:index")

    assert page.index("Prize") < page.index("Ember")
    assert "60%" in page
    assert "streak is 0" in page
    assert "Prize" not in text_of(people.stranger, "sprites:index")
    assert people.visitor.get("/sprites/").status_code == 302


@pytest.mark.parametrize("state", ["awake", "dreaming", "spent", "dead"])
def test_a_still_is_well_formed_and_a_strange_look_is_not_found(people, state):
    url = reverse("spectre:still", args=[people.golem.pk, "joy", "stable", state])
    still = ElementTree.fromstring(people.visitor.get(url, {"look": "ancient-5-0-9999"}).content)

    assert len(still.findall(".//{*}circle")) > 40
    assert people.visitor.get(url, {"look": "ancient-6-0-1"}).status_code == 404


@pytest.mark.parametrize("back", ["//elsewhere.example/", "mortality", "/\\elsewhere.example"])
def test_the_decay_switch_leads_nowhere_else(people, back):
    url = reverse("mortality:switch-decay", args=[people.golem.pk])

    assert people.owner.post(url, {"next": back}).url == people.golem.get_absolute_url()


def test_the_card_letters_only_what_its_typeface_has():
    assert can_letter("Zoë O'Brien II")
    assert not can_letter("Ember 火")
