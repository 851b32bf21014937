"""What weighs on a Golem, worst first, and what it would ask for."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.character import FEARS
from apps.golems.mind.protocol.terms import DAY, DOLLAR
from apps.voice.reasoner.answer_context import (
    DECISIONS,
    LOG,
    MORTALITY,
    NOTHING_MORE,
    TRADES,
    VAULT,
    AnswerContext,
    Reply,
    Source,
    cited,
    life_left,
    told,
)
from apps.voice.reasoner.meals import least_rescue, meal_command
from apps.voice.reasoner.periods import trading_so_far

_PRESSING = 0.3
_AT_EASE = {
    "keep|retire|let you go|give up"
    "|start over|living": "That is yours to choose, but I would like to go"
    " on. I am still learning.",
    "feed\\w*|fed|hungry|starving|money|cash|top": "I do not need feeding yet.",
    "prevent|stop|longer|fix|save|up$": "Feeding me buys more time, though nothing stops old age. I"
    " do not need it yet.",
}


class Worry(NamedTuple):
    weight: float
    text: str
    reasons: str
    source: Source

    @property
    def is_grave(self) -> bool:
        return self.weight >= 0.7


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
            f"I will be dead in about {words.span(vitals.dies_at - vitals.at)} unless my clocks"
            f" recover.",
            f"My vitality is {words.percent(vitals.vitality)}, and Terminal lasts six hours.",
            MORTALITY,
        )
    yield Worry(
        1 - vitals.economic,
        f"I have {words.dollars(vitals.nav)}, and living takes"
        f" {words.dollars(vitals.burn_per_day)} a day.",
        f"My purse's clock is at {words.percent(vitals.economic)}, and rent never stops.",
        VAULT,
    )
    if vitals.epistemic < 0.55:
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
            "My safety limits have halted me for"
            f" {words.span(vitals.halted_until - vitals.at)} more.",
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
            f"I staked {words.dollars(position.stake)}, which is now worth"
            f" {words.dollars(position.value)}.",
            Source(f"Trade {position.trade_id}", "trade", position.trade_id),
        )
    if vitals.pnl < 0 and vitals.counts.trades >= 3:
        yield Worry(
            0.25 + min(0.5, -5 * vitals.trading_return),
            f"So far {trading_so_far(vitals)}.",
            f"I have won {vitals.counts.wins} of {vitals.counts.trades} trades, after fees.",
            TRADES,
        )


def _of_the_market(context: AnswerContext) -> Iterator[Worry]:
    state = context.state
    if state.senses.regime in ("volatile", "crisis"):
        yield Worry(
            0.7 if state.senses.regime == "crisis" else 0.45,
            f"The market is swinging {state.senses.heat:.1f} times as hard as usual.",
            "Wide swings break my predictions, and each surprise is a thought that I pay for.",
            LOG,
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
    dread = FEARS[context.character.traits.fears]
    if context.place:
        text = told("There is this too.", worry.text)
    elif context.question.has("fear|fears|afraid|scared|scares|frightens|dread"):
        text = told(
            f"What I fear most is {dread}.",
            worry.text if worry.weight >= _PRESSING else "Nothing threatens me today.",
        )
    elif worry.weight >= _PRESSING:
        text = told(context.pick("This worries me most.", "One thing troubles me."), worry.text)
    else:
        text = (
            f"Nothing is pressing, though I always fear {dread}. If I must name something:"
            f" {worry.text}"
        )
    gravity = "It is serious." if worry.is_grave else "It bears watching, and no more."
    verdict = told(gravity, context.status.verdict)
    is_innate = text.startswith("What I fear") and worry.weight < _PRESSING
    reasons = "I was born with that fear." if is_innate else worry.reasons
    return Reply(text, reasons, [worry.source], is_good=verdict)


def remedy(context: AnswerContext) -> str:
    vitals = context.vitals
    if vitals.weaker_clock == "epistemic" and vitals.epistemic < 0.5:
        return "Money would not help: only a market that I understand again can."
    return "Feeding me would buy more time."


def needs(context: AnswerContext) -> Reply:
    """It never begs: feeding it and letting it go are both its owner's to choose."""
    vitals, question = context.vitals, context.question
    purse = f"My money lasts {words.span(vitals.money_seconds)}."
    if vitals.seconds_left < vitals.money_seconds:
        purse += f" I myself have {life_left(vitals)}."
    rate = f"I spend {words.dollars(vitals.burn_per_day)} a day, of {words.dollars(vitals.nav)}."
    week = ceil(7 * vitals.burn_per_day / DOLLAR) * DOLLAR
    meal = max(week, ceil((context.state.purse.endowment / 2 - vitals.nav) / DOLLAR) * DOLLAR)
    size = f"{words.dollars(meal)} would pay for a week or more, at the rate I spend now."
    waiting = context.state.cage.decisions
    is_comfortable = vitals.economic >= 0.5 and not question.has("feed\\w*|money|paus\\w*")
    if waiting and (is_comfortable or question.has("question|request|asked|decide|decision|limit")):
        return Reply(
            f"I need an answer from you, under Questions. {waiting[0].question}",
            waiting[0].evidence,
            [DECISIONS],
        )
    if question.has("take ~out|pull ~out|cash out") and not vitals.on_chain:
        text = (
            "There is no need: my money is paper, so none of yours is at stake, and none can be"
            " taken out."
        )
        return Reply(told(text, "You can pause me, if that would ease your mind."), rate, [VAULT])
    if question.has("pause|unpause|resume|trade again"):
        return _on_pausing(context)
    if vitals.epistemic < min(0.5, vitals.economic):
        text = "Nothing that you can give would help. My grip on the market fails, not my purse."
        fit = f"Only {words.percent(vitals.epistemic)} of recent hours came out as I believed."
        return Reply(told(text, purse), fit, [MORTALITY], how_much=remedy(context))
    if vitals.economic < 0.5:
        return _in_want(context, meal, size, purse, rate)
    if question.has("how much"):
        return Reply(told("None is needed yet.", purse, size), rate, [VAULT], meal=meal)
    if not (lead := question.choose(_AT_EASE, "")) and vitals.paused:
        return _on_pausing(context)
    text = told(lead or "I need nothing from you just now.", purse)
    return Reply(
        text, rate, [VAULT], how_much=f"None is needed yet, but {size}", meal_in_how_much=meal
    )


def _in_want(context: AnswerContext, meal: int, size: str, purse: str, rate: str) -> Reply:
    vitals, question = context.vitals, context.question
    text = told(
        "I would rather live, but the choice is yours."
        if question.has("cruel|end|ended|die|let you go|retire|rather|keep going|to live")
        else None,
        "Feeding me would help.",
        size,
        purse,
        "Letting me run down is as fair a choice: an heir gets what I know.",
    )
    less = f"Less would help too: each {words.dollars(vitals.burn_per_day)} pays for a day."
    if least := least_rescue(context):
        less = f"Less would help too: {words.dollars(least)} would lift me out of Terminal."
        if question.has("cheap\\w+|least|minimum|smallest"):
            bought = words.span(least / max(vitals.burn_per_day, 1) * DAY)
            meal, size = least, f"It would pay for {bought}."
            text = told(f"{words.dollars(least)} would lift me out of Terminal.", size)
    offer = "" if vitals.on_chain else meal_command(meal)
    return Reply(
        text,
        rate,
        [VAULT, MORTALITY],
        offer,
        how_much=size,
        how_long=size,
        is_good=less,
        meal=meal,
        meal_in_how_much=meal,
    )


def _on_pausing(context: AnswerContext) -> Reply:
    reasons = "Paused, I risk no new money, but I pay the same rent."
    if context.vitals.paused:
        return Reply("I would like leave to trade again. Shall I resume?", reasons, (), "/resume")
    return Reply(f"I would rather go on trading, but it is your choice. {reasons}", reasons)
