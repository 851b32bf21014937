"""Over seeded lives, a figure is the same on every page, export and reply that gives it."""

import csv
import html
import re
from collections import Counter
from decimal import Decimal
from random import Random
from typing import get_args

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.events.models import GolemEvent
from apps.golems import inbox, mind, outcomes, statement, stored_records
from apps.golems.mind.protocol import legacy, letters, words
from apps.golems.mind.protocol.events.kin import LibraryEquipped
from apps.golems.mind.protocol.records import Day, Entry, Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR, MINUTE, Account
from apps.golems.models import Golem, Mind
from apps.market import clock
from apps.portal.templatetags.figures import usd
from apps.world import knowledge_sharing
from tests.fixtures.chain import undone  # noqa: F401
from tests.fixtures.golems import begin_world, hatch, live_due_ticks, person
from tests.fixtures.household import go_away, words_of
from tests.fixtures.seeds import seeded_wallets
from tests.portal.conftest import client_of

ACCOUNTS = st.sampled_from(get_args(Account))
WORTH = "purse", "position", "lent", "ranges"
TRADING = "market", "interest", "pool_fees", "fees", "slippage", "gas"
MONEY = r"[−+]?\$[\d,]+\.\d+"
SPAN = r"(?:one|[\d,]+) (?:minute|hour|day)s?"
SHARE = r"[−+]?[\d.]+%"


class Life:
    """A Golem, and its owner's view of it."""

    def __init__(self, seed, **config):
        self.dice, self.fed = Random(seed), 0
        begin_world()
        self.client = client_of(owner := person())
        with seeded_wallets(seed):
            self.pk = hatch(owner=owner, strategy={"shadow_trades": 1}, **config).pk

    @property
    def golem(self):
        return Golem.objects.with_vitals().get(pk=self.pk)

    def live(self, seconds):
        end = clock.now() + seconds
        while clock.now() < end:
            clock.step(min(4 * HOUR, end - clock.now()))
            live_due_ticks(self.pk)
        knowledge_sharing.run_due()

    def feed(self):
        amount = self.dice.randint(100, 9_000) * DOLLAR // 100
        inbox.post(self.pk, letters.Feed(amount=amount))
        self.fed += amount
        return amount

    def page(self, name, *numbers):
        return words_of(self.spaced(self.client.get(reverse(name, args=[self.pk, *numbers]))))

    @staticmethod
    def spaced(response):
        assert response.status_code == 200
        response.content = re.sub(rb"</(dt|dd|strong|p|li)>", rb" ", response.content)
        return response

    def says(self, question):
        self.client.post(reverse("talk:index", args=[self.pk]), {"say": question})
        return self.golem.exchanges.latest("pk").reply

    def statement(self):
        page = self.client.get(reverse("vault:index", args=[self.pk])).text
        lines = re.search(r'<dl id="statement".*?</dl>', page, re.S)[0]
        cells = re.findall(r"<d[td][^>]*>(?:<b>)?([^<]*)", lines)
        return dict(zip(map(html.unescape, cells[::2]), cells[1::2], strict=True))

    def books(self):
        """What the CSV leaves in each account."""
        sheet = self.client.get(reverse("vault:ledger-csv", args=[self.pk])).content.decode(
            "utf-8-sig"
        )
        books = Counter()
        for row in csv.DictReader(sheet.splitlines()):
            amount = int(Decimal(row["usd"]) * DOLLAR)
            books.update({row["from"]: -amount, row["to"]: amount})
        return books


def stated(text, pattern):
    """The one figure that `pattern` captures, however often the text gives it."""
    (figure,) = {each.lower().lstrip("+") for each in re.findall(pattern, text, re.I)}
    return figure


def micro(figure):
    return int(Decimal(re.sub(r"[$,]", "", figure.replace("−", "-"))) * DOLLAR)


def assert_money_agrees(life):
    lines, books, vault = life.statement(), life.books(), life.page("vault:index")
    worth = lines.pop("Its worth")
    trading = -sum(books[name] for name in TRADING)

    assert worth == stated(vault, rf"({MONEY}) its worth ?in ")
    assert worth == usd(sum(books[name] for name in WORTH))
    assert abs(sum(map(micro, lines.values())) - micro(worth)) <= (len(lines) + 1) * 5_000
    assert lines.get("Fed by you", usd(0)) == usd(life.fed)
    assert lines.get("Trading and lending, after their costs", usd(0)) == usd(trading)
    assert stated(vault, rf"Profit ({MONEY})") == usd(trading)
    assert stated(vault, rf"Cash ({MONEY})") == usd(books["purse"])
    for account in ("rent", "thinking", "dreaming"):
        assert lines.get(account.title(), usd(0)) == usd(-books[account])
    for account in ("fees", "slippage", "gas"):
        assert stated(vault, rf"Spent on {account} ({MONEY})") == usd(books[account])
    return worth, books


@pytest.mark.parametrize("seed", range(5))
def test_a_living_golems_figures_agree(db, seed):
    life = Life(seed, funding=(25, 50, 500, 10_000, 80)[seed], mortality={"immortal": seed == 2})
    for _ in range(life.dice.randint(1, 3)):
        life.live(life.dice.randint(5 * 60, 20 * 60) * MINUTE)
        life.feed()
    life.live(10 * MINUTE)
    life.page("hearth:index")
    before = life.books()
    go_away()
    meal = life.feed()
    life.live(life.dice.randint(9 * 60, 30 * 60) * MINUTE)

    hearth, vault = life.page("hearth:index"), life.page("vault:index")
    worth, books = assert_money_agrees(life)
    money = life.says("How much money do you have, and what are you spending it on?")
    needs = life.says("What do you need?")

    assert worth == stated(hearth, rf"({MONEY}) its worth") == stated(money, rf"worth ({MONEY})")
    assert stated(money, rf"({MONEY}) on rent") == usd(books["rent"])
    assert stated(money, rf"me ({MONEY}) a day") == stated(vault, rf"Spends a day ({MONEY})")
    # While it waits for a decision, it says that it needs the answer.
    tellings = (
        [hearth, vault] if life.golem.vitals.counts.pending_decisions else [hearth, vault, needs]
    )
    lasts = {stated(text, rf"money lasts ({SPAN})") for text in tellings}
    assert lasts == {words.span(life.golem.vitals.money_seconds)}
    at_most = stated(life.says("How long will you live?"), rf"({SPAN}) at most")
    if "age limit" in vault:
        assert at_most == stated(vault + hearth, rf"age limit comes in ({SPAN})") not in lasts
    else:
        assert at_most in lasts

    assert stated(hearth, rf"worth ?({MONEY}) after all") == usd(life.golem.vitals.earned)
    assert stated(vault, rf"result after all costs is ({MONEY})") == usd(life.golem.vitals.earned)
    gained = sum(books[name] - before[name] for name in WORTH) - meal
    assert stated(hearth, rf"After all costs ({MONEY})") == usd(gained)
    assert stated(hearth, rf"Fed, besides ({MONEY})") == usd(meal)

    closed = [t for t in stored_records.newest(life.pk, Trade, shadow=False) if t.closed_at]
    won = f"{sum(trade.pnl > 0 for trade in closed)} of {len(closed)}"
    assert stated(vault, r"Timed trades won (\d+ of \d+)") == won
    assert stated(hearth, r"Dreams, insights, timed trades \d+, \d+, (\d+)") == str(len(closed))
    assert stated(hearth, rf"just holding ETH ({SHARE}) and") == stated(
        vault, rf"has returned ({SHARE})"
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_life_and_its_heir_agree(db, seed):
    life = Life(seed, mortality={"stochastic": {"hayflick_days": 8}})
    life.live(3 * DAY)
    life.feed()
    life.page("hearth:index")
    go_away()
    life.live(4 * DAY + HOUR)

    days, hearth, week = (
        stored_records.newest(life.pk, Day),
        life.page("hearth:index"),
        life.page("days:week", 1),
    )
    grown = sum(half_life > 14 for half_life in days[0].half_lives.values())
    assert stated(hearth, r"remember for longer (\d+) of") == str(grown) != "0"
    assert len(re.findall(r"from 14 to", week, re.I)) == grown
    assert stated(week, r"of ([\d,]+) predictions held") == f"{sum(d.predictions for d in days):,}"

    life.live(DAY)
    testament = stored_records.one(life.pk, legacy.Testament, 1)
    assert assert_money_agrees(life)[0] == usd(0)
    assert life.statement()["Paid back to you"] == usd(-testament.returned)

    lines = [*testament.worked, *testament.confused]
    assert len({line.partition(":")[0] for line in lines}) == len(lines)
    assert all(
        "shadow" in line for line in (*testament.worked, *testament.failed) if " won " in line
    )
    moves = re.findall(r"ETH \w+ ([\d.]+)%", " ".join(testament.turning_points))
    assert all(float(move) >= 0.25 for move in moves)

    memorial, form = life.page("memorial:index"), life.page("hatch:heir")
    order = {"name": "Wick", "funding": "50", "loadout": "optional"}
    life.client.post(reverse("hatch:heir", args=[life.pk]), order)
    life.pk = life.golem.heir.pk
    born_with = str(stored_records.rows(life.pk, Entry).count())
    assert stated(memorial + form, r"(?:begin|starts) with (\d+) entries") == born_with
    assert stated(life.page("lineage:index"), r"(\d+) entries, a tint") == born_with
    assert stated(life.page("log:index"), r"carrying (\d+) lessons") == born_with

    life.live(10 * MINUTE)
    taken = GolemEvent.objects.get(golem_id=life.pk, type=LibraryEquipped.type).payload.entry_ids
    assert stated(form, r"not stale: (\w+ entr\w+)") == words.count(len(taken), "entry", "entries")
    assert "not stale: no entries for Wick" in words_of(life.client.get(reverse("library:index")))


@given(st.lists(st.tuples(ACCOUNTS, ACCOUNTS, st.integers(1, 10**9)), max_size=12))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_statement_adds_up_whatever_moves_between_accounts(people, undone, moves):  # noqa: F811
    state, out = outcomes.state_of(Mind.objects.get()), mind.Outcome(0, 0)
    for source, target, amount in moves:
        if source != target:
            state.purse.move(out, source, target, amount, "Any")
    with undone():
        Mind.objects.update(**outcomes.mind_fields(state))
        outcomes.write(people.golem.pk, [out])

        assert sum(item.amount for item in statement.statement(Golem.objects.get())) == state.nav
