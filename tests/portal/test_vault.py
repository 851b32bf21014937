"""The Vault, its ranges and its choices, for each kind of Golem."""

import csv
import re
from contextlib import nullcontext
from decimal import Decimal
from random import Random

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.golems import luck, returns, stored_records
from apps.golems.mind.protocol.portfolio import Choice, Range
from apps.golems.mind.protocol.records import Hour, Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem
from apps.market.models import PoolReading
from apps.portal.layout.charts import HEIGHT, Line, stacked
from apps.portal.templatetags.figures import usd
from apps.portal.vault.sheets import SHEETS
from tests.fixtures.cached_worlds import cached_world
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire
from tests.portal.conftest import client_of
from tests.portal.helpers import text_of
from tests.portal.test_figures import MONEY, micro
from tests.portal.test_privacy import all_that_is_read_by, socket_of, where

pytestmark = pytest.mark.django_db

STRATEGIES = ("lender", "holder", "liquidity")


def live_three():
    begin_world()
    owner = person()
    for name in STRATEGIES:
        strategy = {"name": name, "explore": False}
        hatch(name, owner, funding=5_000, strategy=strategy, mortality={"immortal": True})
    live_for(27)


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with cached_world(live_three, django_db_blocker, nullcontext()):
        yield


@pytest.fixture
def golems(_world):
    return {golem.name: golem for golem in Golem.objects.all()}


def page(golem, route="vault:index", *numbers, **query):
    return text_of(client_of(golem.owner), route, golem.pk, *numbers, **query)


def amounts(text, opening):
    """Those of the list that follows `opening`."""
    cells = re.findall(r"<dd.*?</dd>", re.search(rf"{opening}.*?</dl>", text, re.S)[0])
    return [micro(re.search(MONEY, cell)[0]) for cell in cells]


def sheet(golem, name):
    response = client_of(golem.owner).get(reverse(f"vault:{name}-csv", args=[golem.pk]))
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("name", "place"), [("lender", 1), ("holder", 2), ("liquidity", 3)])
def test_its_venues_add_up_to_its_worth_and_its_sources_to_its_result(golems, name, place):
    golem = golems[name]
    text = page(golem)
    venues, (*sources, result) = amounts(text, 'id="allocation"'), amounts(text, 'id="sources"')

    assert venues[place] > 0
    assert sum(venues) == pytest.approx(golem.vitals.nav, abs=4 * 5_000)
    assert sum(sources) == pytest.approx(result, abs=6 * 5_000)
    assert usd(result) == usd(golem.vitals.pnl)


def test_one_that_only_lends_has_no_sharpe_ratio_and_any_other_shows_its_margin(golems):
    lender, holder = golems["lender"], golems["holder"]
    hourly = returns.sharpe(returns.hourly(holder.pk))

    assert lender.vitals.portfolio.sources.interest > 0
    assert returns.sharpe(returns.hourly(lender.pk)) is None
    assert hourly.ratio == pytest.approx(holder.vitals.sharpe, abs=0.1)
    assert f"± {hourly.margin:.0f}" in re.sub(r"± ([\d.]+)", _rounded, page(holder))


def _rounded(match):
    return f"± {float(match[1]):.0f}"


def test_a_range_is_drawn_and_its_page_and_its_row_agree_with_the_vault(golems):
    golem = golems["liquidity"]
    staked = [row for row in sheet(golem, "ranges") if row["shadow"] == "false"]
    number = int(staked[-1]["id"])
    text = page(golem, "vault:range", number)
    *parts, result = amounts(text, "<dt>Fees earned")

    assert page(golem).count('class="box') == len(staked)
    assert sum(parts) == pytest.approx(result, abs=4 * 5_000)
    assert usd(result) == usd(int(Decimal(staked[-1]["against_holding_usd"]) * DOLLAR))
    total = sum(Decimal(row["against_holding_usd"]) for row in staked) * DOLLAR
    assert total == golem.vitals.portfolio.pool_against_holding
    opening = stored_records.newest(golem.pk, Choice, range_id=number)[-1]
    assert opening.text in text
    assert (opening.without in text) == opening.changed


def test_eth_bought_to_hold_is_listed_and_drawn_though_it_is_no_timed_trade(golems):
    golem = golems["holder"]
    bought = stored_records.newest(golem.pk, Choice, act="rebalance")

    assert page(golem).count('class="mark amber"') == len(bought) > 0
    assert bought[0].text in page(golem, "vault:choices")
    assert reverse("vault:choices", args=[golem.pk]) in page(golem, "hearth:index")


def test_every_record_has_its_row_and_no_text_is_a_formula(golems):
    golem = golems["liquidity"]
    first = stored_records.rows(golem.pk, Choice).last()
    first.data["text"] = "=1+1"
    first.save()

    for name, shape in (("trades", Trade), ("ranges", Range), ("choices", Choice), ("hours", Hour)):
        assert len(sheet(golem, name)) == stored_records.rows(golem.pk, shape).count()
    assert sheet(golem, "choices")[0]["text"] == "'=1+1"


def test_a_choice_links_to_the_belief_that_moved_it(golems):
    golem = golems["holder"]
    row = stored_records.rows(golem.pk, Choice).first()
    row.data |= {"influences": [{"text": "A <b>belief", "entry_id": 1}], "changed": True}
    row.save()

    url = reverse("vault:choices", args=[golem.pk], query={"kind": "changed"})
    entry = reverse("grimoire:entry", args=[golem.pk, 1])
    assert f'<a href="{entry}">A &lt;b&gt;belief</a>' in client_of(golem.owner).get(url).text


def test_a_closed_venue_says_why(golems):
    assert "The pool is open." in page(golems["lender"])
    PoolReading.objects.all().delete()

    assert re.search(r"The pool is closed\.</b> \w.+\.", page(golems["lender"]))


def test_a_dead_golem_with_the_first_releases_hours_has_every_page(golems):
    golem = retire(golems["holder"])
    for row in stored_records.rows(golem.pk, Hour):
        for name in ("lent", "in_ranges", "mistakes", "forecast", "lending_return"):
            del row.data[name]
        row.save()

    assert "born before skill was measured" in page(golem)
    assert "It is too early to tell its skill from luck" in page(golem)
    assert "±" in page(golem, "memorial:index")
    assert all(sheet(golem, name) for name in SHEETS.keys() - {"trades", "ranges"})


def test_no_stranger_reads_a_choice_a_range_or_a_habit(golems):
    golem = golems["liquidity"]
    choices = stored_records.newest(golem.pk, Choice)
    secrets = {each.text for each in choices} | {"of its chances", "The fixed rule's"}
    secrets |= {usd(each.stake) for each in stored_records.newest(golem.pk, Range, shadow=False)}
    routes = ("vault:index", "vault:choices", "vault:ranges", "playbook:index", "log:index")
    urls = [reverse(route, args=[golem.pk]) for route in routes]
    own = {route: page(golem, route) for route in routes}

    assert {secret for _, secret in where(own, secrets)} == secrets
    assert where({"socket": str(socket_of(golem))}, secrets) == set()
    assert where(all_that_is_read_by(Client(), *urls), secrets) == set()


@given(st.lists(st.tuples(*[st.integers(0, 10**9)] * 3).filter(any), min_size=2, max_size=9))
def test_stacked_layers_fill_the_chart_from_bottom_to_top(moments):
    layers = [Line("", "", values) for values in zip(*moments, strict=True)]

    drawn = stacked("", range(len(moments)), layers).layers

    heights = [[float(each.split(",")[1]) for each in points.split()] for _, points in drawn]
    assert set(heights[0][len(moments) :]) == {HEIGHT}
    assert set(heights[-1][: len(moments)]) == {0}


def test_random_timing_lands_within_the_margin_of_skill_about_19_times_in_20():
    dice, within = Random(1), 0
    for _ in range(400):
        price, index, hours, moves = 1.0, 1.0, [], []
        for at in range(100):
            share, move = dice.choice((0, 0, 0.25)), dice.gauss(0, 0.006)
            point = returns.Point(at, index - 1, price, position=round(share * 10**9))
            hours.append(luck.Holding(point, 10**9))
            price, index = price * (1 + move), index * (1 + share * move)
            moves.append((share, move))
        mean = sum(share for share, _ in moves[:-1]) / 99
        skill = 10**9 * sum((share - mean) * move for share, move in moves[:-1])
        within += abs(skill) <= luck.margin_of_skill(hours)

    assert 0.92 <= within / 400 <= 0.98
