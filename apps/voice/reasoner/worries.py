"""What weighs on a Golem, worst first, and what it would ask for."""

from collections.abc import Iterator
from typing import NamedTuple

from apps.golems.mind.protocol import cues, words
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    AnswerContext,
    Reply,
    Source,
    cited,
    told,
)

MORTALITY = Source("Mortality", "mortality")
VAULT = Source("Vault", "vault")
DECISIONS = Source("Decisions", "decisions")

_PRESSING = 0.3


class Worry(NamedTuple):
    weight: float
    text: str
    reasons: str
    source: Source


def ranked(context: AnswerContext) -> list[Worry]:
    found = [*_for_its_life(context), *_for_its_trading(context), *_of_the_market(context)]
    return sorted(found, key=lambda worry: -worry.weight)


def pressing(context: AnswerContext) -> Worry | None:
    return next((worry for worry in ranked(context) if worry.weight >= _PRESSING), None)


def _for_its_life(context: AnswerContext) -> Iterator[Worry]:
    vitals = context.vitals
    if vitals.dies_at:
        yield Worry(
            2,
            f"I will be dead in {words.span(vitals.dies_at - vitals.at)} unless my clocks recover.",
            f"My vitality is {words.percent(vitals.vitality)}, and Terminal lasts six hours.",
            MORTALITY,
        )
    yield Worry(
        1 - vitals.economic,
        f"I have {words.dollars(vitals.nav)}, and living takes"
        f" {words.dollars(vitals.burn_per_day)} a day.",
        f"That is {words.percent(vitals.economic)} of what I was born able to spend, and rent"
        " never stops.",
        VAULT,
    )
    if vitals.epistemic < 0.7:
        yield Worry(
            1.1 - vitals.epistemic,
            f"I am losing my grip on the market: only {words.percent(vitals.epistemic)} of recent"
            " hours came out as I believed.",
            "The older I am, the slower I change my mind, and the market does not wait for me.",
            MORTALITY,
        )


def _for_its_trading(context: AnswerContext) -> Iterator[Worry]:
    vitals = context.vitals
    if vitals.halted_until:
        yield Worry(
            0.8,
            f"The cage has halted me for {words.span(vitals.halted_until - vitals.at)} more.",
            f"I fell {words.percent(vitals.max_drawdown)} from my peak, and that is past my limit.",
            DECISIONS,
        )
    if (position := vitals.position) and vitals.price < position.entry_price:
        fallen = (position.entry_price - vitals.price) / (
            position.entry_price - position.stop_price
        )
        yield Worry(
            0.3 + 0.5 * fallen,
            f"The ETH that I bought at {words.price(position.entry_price)} is at"
            f" {words.price(vitals.price)}, and my stop is {words.price(position.stop_price)}.",
            f"I staked {words.dollars(position.stake)}, and would get back"
            f" {words.dollars(position.value)}.",
            Source(f"Trade {position.trade_id}", "trade", position.trade_id),
        )
    if vitals.pnl < 0 and vitals.counts.trades >= 3:
        yield Worry(
            0.25 + min(0.5, -5 * vitals.trading_return),
            f"My trading has {words.made(vitals.pnl)}.",
            f"I have won {vitals.counts.wins} of {vitals.counts.trades} trades, after fees.",
            Source("Trades", "trades"),
        )


def _of_the_market(context: AnswerContext) -> Iterator[Worry]:
    state = context.state
    if state.senses.regime in ("volatile", "crisis"):
        yield Worry(
            0.7 if state.senses.regime == "crisis" else 0.45,
            f"The market is swinging {state.senses.heat:.1f} times as hard as usual.",
            "Wide swings break my predictions, and each surprise is a thought that I pay for.",
            Source("The log", "log"),
        )
    for alarm in state.alarms[-1:]:
        yield Worry(
            0.6,
            "A Golem died in a market like this one.",
            f"The likeness to its bloodstain was {words.percent(alarm.heeding.similarity)}.",
            Source("The bloodstain", "entry", alarm.heeding.entry_id),
        )
    for entry in state.grimoire.beliefs():
        if (
            entry.type == "warning"
            and entry.claim
            and cues.applies(entry.claim, state.study.noticed)
        ):
            yield Worry(
                0.7 * context.trust(entry),
                f"One of my warnings applies now: {cues.stated(entry.claim)}.",
                f"It has held in {entry.validated} of {words.count(entry.tests, 'test')}.",
                *cited([entry]),
            )


def worries(context: AnswerContext) -> Reply:
    worry = context.at_place(ranked(context))
    if worry is None:
        return NOTHING_MORE
    if context.place:
        lead = "There is this too."
    elif worry.weight >= _PRESSING:
        lead = context.pick("This, above all.", "One thing most.")
    elif context.state.affect.pad.pleasure < -0.15:
        lead = "Nothing is pressing, though I do not feel it so. If I must name something:"
    else:
        lead = "Little, just now. If I must name something:"
    return Reply(told(lead, worry.text), worry.reasons, [worry.source])


def needs(context: AnswerContext) -> Reply:
    """It never begs: feeding it and letting it go are both its owner's to choose."""
    vitals = context.vitals
    if waiting := context.state.cage.decisions:
        return Reply(f"An answer. {waiting[0].question}", waiting[0].evidence, [DECISIONS])
    purse = f"My money lasts {words.span(vitals.money_seconds)}."
    if vitals.seconds_left < vitals.money_seconds:
        purse += f" I will not: I have {words.span(vitals.seconds_left)} at most."
    rate = f"I spend {words.dollars(vitals.burn_per_day)} a day, of {words.dollars(vitals.nav)}."
    if vitals.epistemic < min(0.5, vitals.economic):
        text = "Nothing that you can give. It is my grip on the market that fails, not my purse."
        fit = f"Only {words.percent(vitals.epistemic)} of recent hours came out as I believed."
        return Reply(text, fit, [MORTALITY])
    if vitals.economic < 0.5:
        text = told(
            purse,
            "Feeding me would buy more time, and so would thinking less. Letting me run down is as"
            " fair a choice: an heir gets what I know.",
        )
        return Reply(text, rate, [VAULT, MORTALITY], "" if vitals.steer else "/steer thrifty")
    if vitals.paused:
        return Reply(
            "Only leave to trade again, when you see fit.", "You paused me.", (), "/resume"
        )
    return Reply(
        told("Nothing.", purse, "I can live my life without being watched."), rate, [VAULT]
    )
