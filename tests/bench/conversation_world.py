"""Three households of Golems in different states, and the true facts of each, for a judge."""

import json
from datetime import UTC, datetime
from unittest.mock import patch

from apps.golems import care, statement, stored_records
from apps.golems.intents import settle
from apps.golems.mind import character_of
from apps.golems.mind.mortality.clocks import Clocks
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.letters import Minted
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.records import Artwork, Dream, Hour, Hypothesis, Trade
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, MINUTE
from apps.golems.models import Golem, Intent
from apps.golems.outcomes import state_of
from apps.golems.status import status_of
from apps.market import clock
from apps.world import due_ticks
from tests.fixtures.golems import begin_world, hatch, live_due_ticks, person, retire
from tests.fixtures.seeds import seeded_wallets

EAGER = {"shadow_trades": 1, "informed": False}
SPENDTHRIFT = {
    "base_deliberation_threshold": 0.05,
    "max_daily_cost_usd": 1000,
    "base_interval_seconds": 30,
}
LONGEST_HOURS = 24 * 5


def named(name):
    return Golem.objects.with_vitals().get(name__iexact=name)


def live(seconds):
    while seconds > 0:
        clock.step(min(seconds, HOUR))
        live_due_ticks(*due_ticks.due_on_replay())
        for mint in Intent.objects.filter(kind="mint", status="pending"):
            settle(mint, Minted(key=mint.key, token_id=mint.pk))
        seconds -= HOUR


def _only_of_old_age(clocks, *_):
    """Chance would otherwise take Golems that the conversations need."""
    return "stochastic" if clocks.stochastic == 0 else None


def build():
    with seeded_wallets("conversations"), patch.object(Clocks, "toll", _only_of_old_age):
        begin_world()
        first, second, third = (person(name, toasts="none") for name in ("one", "two", "three"))
        hatch("Tallow", third, funding=25, heartbeat=SPENDTHRIFT)
        ash = hatch("Ash", first, strategy=EAGER)
        live(36 * HOUR)
        hatch("Ember", first, retire(ash), funding=200, strategy=EAGER)
        hatch(
            "Moth",
            first,
            strategy={"name": "reversion", **EAGER},
            mortality={"stochastic": {"hayflick_days": 3}},
        )
        hatch("Wick", first, funding=100, strategy={"name": "breakout", **EAGER})
        hatch("Reed", second, funding=500, strategy={"name": "liquidity", **EAGER})
        hatch("Cinder", second, funding=300, strategy={"name": "holder", **EAGER})
        hatch("Sable", second, funding=1000, strategy={"name": "lender"})
        live(60 * HOUR)
        care.pause(named("Wick"), paused=True)
        _live_until_each_is_in_its_state()
        hatch("Pip", third)
        care.steer(named("Sable"), choice="dream")
        live(10 * MINUTE)


def _live_until_each_is_in_its_state():
    for _ in range(LONGEST_HOURS):
        live(HOUR)
        tallow, ember, reed, sable = (
            named(name).vitals for name in ("Tallow", "Ember", "Reed", "Sable")
        )
        is_placed = (
            ember.position and reed.portfolio.open_range and not (ember.dreaming or reed.dreaming)
        )
        if tallow.dies_at and is_placed and not named("Moth").is_alive and sable.alive:
            return
        if tallow.dies_at and tallow.seconds_left < 3 * HOUR:
            care.feed(named("Tallow"), amount=DOLLAR)
    raise RuntimeError("the Golems never came to their states together")


def time_of(at):
    return datetime.fromtimestamp(at, UTC).strftime("%a %d %b %H:%M")


def usd(amount):
    return f"{amount / DOLLAR:+.3f}"


def sketch(golem):
    """What its owner would know from a glance at its page."""
    status = status_of(golem, clock.read())
    kin = [
        f"{each}{' (dead)' * (not each.is_alive)}{' (its parent)' * (each == golem.parent)}"
        for each in Golem.objects.filter(owner=golem.owner).exclude(pk=golem.pk)
    ]
    return (
        f"**{golem}**, {words.span(golem.vitals.age_seconds)} old, {golem.vitals.strategy}"
        " strategy."
        f" {status.doing} {status.why} {status.money} Kin: {', '.join(kin)}."
        f" It is {time_of(golem.vitals.at)} UTC, and ETH is at {words.price(golem.vitals.price)}."
    )


def facts(golem):
    """From its stored records and its pages' functions, with no part of the reasoner."""
    state, pk = state_of(golem.mind), golem.pk
    beliefs = [each for each in state.grimoire.beliefs() if each.claim]
    sections = {
        "Vitals (money in millionths of a dollar, times in Unix seconds)": [
            golem.vitals.model_dump_json()
        ],
        "Statement, in dollars": [
            f"{each.label}: {usd(each.amount)}" for each in statement.statement(golem)
        ],
        "Character": [json.dumps(character_of(state).traits.described())],
        "Trades with money": [
            f"{each.id}: {usd(each.stake)} bought {time_of(each.at)} at {each.entry_price:.2f}"
            f" ({each.reason}), stop {each.stop_price:.2f}; "
            + (
                f"sold {time_of(each.closed_at)} at {each.exit_price:.2f} ({each.exit_reason}),"
                f" {usd(each.pnl)}"
                if each.closed_at
                else "open"
            )
            for each in stored_records.newest(pk, Trade, shadow=False)
        ],
        "Closed practice trades": [
            f"{time_of(each.closed_at)} {usd(each.pnl)}"
            for each in stored_records.newest(pk, Trade, shadow=True)
            if each.closed_at
        ],
        "Ranges with money": [
            each.model_dump_json() for each in stored_records.newest(pk, Range, shadow=False)
        ],
        "Dreams": [
            f"{each.id}: {each.title}, ended {time_of(each.ended_at)}"
            for each in stored_records.newest(pk, Dream)
        ],
        "Guesses": [
            f"dream {each.dream_id}: {each.text} {each.status}, {each.hits} for,"
            f" {each.misses} against"
            for each in stored_records.newest(pk, Hypothesis)
        ],
        "Beliefs": [f"{each.title}: held in {each.validated} of {each.tests}" for each in beliefs],
        "Art": [
            f"{each.id}: {each.title}, {each.status}, rated {each.rating}, worth"
            f" {usd(each.valuation)} to it"
            for each in stored_records.newest(pk, Artwork)
        ],
        "Hour by hour: price, worth, and all that trading and lending had made": _hours(golem),
        "Kin": [_relative(each) for each in Golem.objects.filter(owner=golem.owner).exclude(pk=pk)],
    }
    listed = (
        f"### {title}\n\n" + "\n".join(f"- {line}" for line in lines or ["none"])
        for title, lines in sections.items()
    )
    return "\n\n".join([f"## Facts of {golem}", sketch(golem), *listed])


def _hours(golem):
    def made(hour):
        return dict(statement.between(golem, None, hour)).get(statement.TRADING, 0)

    return [
        f"{time_of(each.at)}: {each.price:.2f}, {each.nav / DOLLAR:.3f}, {usd(made(each))}"
        for each in reversed(stored_records.newest(golem.pk, Hour))
    ]


def _relative(golem):
    vitals, testament = golem.vitals, stored_records.one(golem.pk, Testament, 1)
    life = (
        f"{golem}: {vitals.strategy}, lived {words.span(vitals.age_seconds)}, trading made"
        f" {usd(vitals.pnl)} ({vitals.trading_return:+.3%}), accuracy {vitals.accuracy:.1%}"
    )
    if not testament:
        return (
            f"{life}, {vitals.phase}, vitality {vitals.vitality:.1%}, worth {usd(vitals.nav)},"
            f" {words.span(vitals.seconds_left)} left at most"
        )
    return (
        f"{life}, died {time_of(golem.died_at)} ({testament.cause}), paid back"
        f" {usd(testament.returned)}. Last words: {' '.join(testament.last_words.split())}"
    )
