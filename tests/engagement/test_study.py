"""The Grimoire's star chart and cards, and the words that explain themselves."""

import re

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.html import escape, strip_tags
from hypothesis import given
from hypothesis import strategies as st

from apps.golems import stored_records
from apps.golems.mind import Birth
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.records import Entry, Trade
from apps.portal.grimoire import graph
from apps.portal.grimoire.cards import cards
from apps.portal.templatetags.glossary import explained
from apps.voice.glossary import GLOSSARY, KEYS_BY_WORD
from tests.fixtures.household import words_of


def grimoire(household, **query):
    return household.owner.get(reverse("grimoire:index", args=[household.golem.pk]), query).context


def test_the_chart_has_a_line_for_each_link_and_a_star_filters_the_list(household):
    kept = stored_records.newest(household.golem.pk, Entry, status__in=["tentative", "active"])
    links = [entry for entry in kept if entry.type == "causal_link"]
    cue = links[0].claim.cues[0]
    page = grimoire(household, about=cue)

    assert (graph.CUES.keys(), graph.EFFECTS.keys()) == (cues.CUES.keys(), cues.EFFECT_NOUNS.keys())
    assert [link.entry for link in page["graph"].links] == links
    assert [card.entry for card in page["page"]] == [
        entry for entry in kept if entry.claim and cue in entry.claim.cues
    ]
    assert {link.is_lit for link in page["graph"].links} == {True, False}


def test_a_search_is_read_as_a_phone_types_it(household):
    found = list(grimoire(household, q="day's")["page"])

    assert found
    assert list(grimoire(household, q=" “DAY’S” ")["page"]) == found
    assert list(grimoire(household, about="\x00", order="x")["page"])


@pytest.mark.parametrize(
    ("tests", "rarity"), [((9, 9), "common"), ((3, 2), "uncommon"), ((5, 2), "rare")]
)
def test_a_card_earns_its_rarity_by_its_lead(household, tests, rarity):
    (insight,) = stored_records.newest(household.golem.pk, Entry, 1, type="insight")
    tested = insight.model_copy(update={"id": 0, "validated": tests[0], "contradicted": tests[1]})

    assert cards(household.golem, [tested])[0].rarity == rarity


@pytest.mark.parametrize(("share", "earned"), [(0.019, False), (0.02, True)])
def test_profit_makes_a_heuristic_epic(household, share, earned):
    golem = household.golem
    row = stored_records.rows(golem.pk, Trade).first()
    stored_records.rows(golem.pk, Trade).exclude(pk=row.pk).delete()
    row.data |= {"shadow": False, "pnl": round(share * golem.vitals.funding)}
    row.save()
    (card,) = cards(golem, [stored_records.one(golem.pk, Entry, row.data["heuristic_id"])])

    assert (card.rarity in ("epic", "legendary")) == earned


@given(st.lists(st.one_of(st.sampled_from(sorted(KEYS_BY_WORD)), st.text())).map(" ".join))
def test_explaining_a_sentence_leaves_its_text_as_text(text):
    assert re.sub(r"</?button[^>]*>", "", explained(text)) == escape(text)


def test_every_term_on_any_page_has_a_meaning():
    pages = (settings.SITE_DIR / "templates").rglob("*.html")
    used = {key for page in pages for key in re.findall(r'{% term "([^"]+)"', page.read_text())}

    assert {"tier", "pad", "lethe", "clade"} <= used | set(KEYS_BY_WORD.values()) <= GLOSSARY.keys()
    assert strip_tags(explained("It drank from Lethe.")) != explained("It drank from Lethe.")


def test_the_promises_are_made_to_anyone_and_kept_at_hatching(household):
    promises = household.visitor.get(reverse("promises:index"))
    hatching = words_of(household.owner.get(reverse("hatch:index")))

    assert promises.text.count("<li><h2>") == 7
    assert "The least is $25" in hatching
    assert re.search(r"Legendary.*?1%", hatching)
    assert "rarity" not in Birth.model_fields  # all that a mind is ever told of itself
