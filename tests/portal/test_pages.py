"""What pages show. The stranger is a superuser. Who may open each is in tests/security."""

import csv
import html

import pytest
from django.urls import reverse

from apps.golems import stored_records
from apps.golems.mind.protocol.legacy import Testament as Will
from apps.golems.mind.protocol.records import Entry, Trade
from apps.golems.models import LedgerLine
from apps.nfts.models import Token
from tests.fixtures.crawling import crawl, is_page, shape_of
from tests.portal.conftest import HOSTILE_NAME
from tests.portal.test_achievements import earn


@pytest.mark.parametrize("who", ["owner", "visitor"])
def test_no_link_is_broken_and_a_name_stays_text(lineage, who):
    """Follows two links of each shape, from the front page on."""
    shapes = set()
    for url, response in crawl(getattr(lineage, who), of_each_shape=2):
        assert response.status_code == 200, url
        assert not is_page(response) or HOSTILE_NAME not in response.text, url
        shapes.add(shape_of(url))

    assert len(shapes) > (40 if who == "owner" else 15)


def test_a_stranger_sees_nothing_private(lineage):
    private = [
        stored_records.one(lineage.parent.pk, Will, 1).last_words.splitlines()[0],
        *(entry.text for entry in stored_records.newest(lineage.parent.pk, Entry)),
        "Grip on the market",
    ]
    pages = [
        reverse(name, args=[each.pk])
        for name in ("hearth:index", "log:index")
        for each in (lineage.parent, lineage.heir)
    ]

    def found_by(client):
        shown = html.unescape("".join(client.get(url).text for url in pages))
        return [secret for secret in private if secret in shown]

    assert len(found_by(lineage.owner)) > 2
    assert found_by(lineage.stranger) == []
    assert (
        str(lineage.heir.seed)
        not in lineage.visitor.get(f"/golems/{lineage.heir.pk}/form.json").text
    )


def test_every_trade_leads_back_to_a_dream_an_episode_or_an_ancestor(lineage):
    sources = set()
    for golem in (lineage.parent, lineage.heir):
        for trade in stored_records.newest(golem.pk, Trade, 8):
            chain = lineage.owner.get(reverse("vault:trade", args=[golem.pk, trade.id])).context[
                "chain"
            ]
            assert chain[0].kind == "heuristic"
            assert lineage.owner.get(chain[-1].url).status_code == 200
            sources.add(chain[-1].kind)

    assert sources
    assert sources <= {"dream", "episode", "ancestor"}


def test_the_grimoire_is_searched_filtered_and_sorted(lineage):
    def listed(**query):
        url = reverse("grimoire:index", args=[lineage.parent.pk])
        return list(lineage.owner.get(url, query).context["page"])

    insights = listed(type="insight", order="confidence")
    confidences = [card.confidence for card in insights]

    assert {card.entry.type for card in insights} == {"insight"}
    assert confidences == sorted(confidences, reverse=True)
    assert insights[0] in listed(q=insights[0].entry.title.upper())
    assert listed(q="%' OR 1=1 --") == []


def test_the_gallery_filters_and_survives_nonsense(lineage):
    def titles(**query):
        return {token.title for token in lineage.visitor.get("/gallery/", query).context["page"]}

    assert titles(occasion="death") == {"Death"}
    assert "Death" not in titles(golem=lineage.heir.pk)
    assert titles(emotion="\x00", golem="9" * 30, page="-1") == titles()


def test_the_ledger_opens_in_a_spreadsheet_and_runs_nothing(lineage):
    LedgerLine.objects.filter(target="rent").update(memo='=HYPERLINK("x")')
    response = lineage.owner.get(reverse("vault:ledger-csv", args=[lineage.parent.pk]))
    rows = list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))

    assert len(rows) == lineage.parent.ledger.count()
    assert {row["memo"] for row in rows if row["to"] == "rent"} == {'\'=HYPERLINK("x")'}
    assert sum(float(row["usd"]) for row in rows if row["from"] == "owner") == 50


@pytest.mark.parametrize(
    "path",
    [f"/{place}/{n}/" for place in ("golems", "tokens", "golems/1/trades") for n in (9999, 2**70)],
)
def test_what_does_not_exist_is_not_found(lineage, path):
    assert "Nothing is here" in lineage.owner.get(path).text


def test_a_milestone_links_to_its_token(lineage):
    token = Token.objects.get(golem=lineage.parent, occasion="achievement")
    earn(lineage.parent, token.intent.key)
    url = reverse("achievements:achievement", args=[token.intent.key])

    link = f'href="{token.get_absolute_url()}"'
    assert link in lineage.owner.post(reverse("achievements:announce")).text
    assert link in lineage.owner.get(url).text
    assert link not in lineage.stranger.get(url).text
