"""Answers on the market: what it is doing, what may follow, and what an owner says will."""

import re
from contextlib import suppress
from math import expm1, log
from statistics import NormalDist

from apps.common.amounts import amounts_in
from apps.common.errors import Refusal
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE
from apps.market import history
from apps.voice.reasoner.answer_context import AnswerContext, Forecast, Reply, cited, told
from apps.voice.reasoner.venues import expected_swings
from apps.voice.understanding import Question
from apps.voice.understanding.topics import FALLING, RISING

_UNITS = {
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_SHORT_UNITS = {"min": "minute", "h": "hour", "hr": "hour", "d": "day"}
_UNIT = "|".join((*_UNITS, *_SHORT_UNITS))
_SPAN = re.compile(rf"\b(?:(\d{{1,3}}|two|three|few) )?({_UNIT})s?\b")
_COUNTS = {"two": 2, "three": 3, "few": 3}
_LONGEST_HORIZON = 365 * DAY
_LARGE_MOVE = "crash|crashes|collapse|plunge|tank|tanks|moon|soar"
_DENIAL = "not|never|no way|is over"
_CRASH = 0.1  # what it takes a word of `_LARGE_MOVE` to mean
_NINE_IN_TEN = NormalDist().inv_cdf(0.95)
_HEEDED = 0.55


def market(context: AnswerContext) -> Reply:
    senses, seen = context.state.senses, context.state.study.cues
    regime = "in crisis" if senses.regime == "crisis" else senses.regime
    text = told(
        "I see what the price does, and never why." if context.question.has("why") else None,
        f"ETH is at {words.price(senses.price)}. It {words.moved(expm1(senses.move(4)))} in the"
        f" last hour, and {words.moved(expm1(senses.move(96)))} in the last day.",
        f"I call the market {regime}, and I notice {cues.named(seen)}." if seen else None,
    )
    reasons = (
        f"Its swings are {senses.heat:.1f} times the usual, and its volume {senses.crowding:.1f}"
        " times. Prices are all that I see: no news reaches me."
    )
    return Reply(text, reasons)


def outlook(context: AnswerContext) -> Reply:
    senses, seconds = context.state.senses, _horizon(context.question)
    reach = _NINE_IN_TEN * senses.deviation(seconds / MINUTE)
    low, high = (words.price(senses.price * (1 + expm1(side * reach))) for side in (-1, 1))
    belief = _leaning(context)
    call = _call_in(context)
    text = told(
        f"That ETH will be {_claim(call)}, I give {_chance(call.odds)}."
        if call and call.level != call.price
        else None,
        "I will not advise you on real money."
        if context.question.has("should i|time to")
        else None,
        # This is what its pages call its forecast.
        expected_swings(context) if context.question.has("forecast(?: now)?$") else None,
        f"In {words.span(seconds)} I expect ETH between {low} and {high}, nine times in ten.",
        f"I have a lean, for I believe that {cues.stated(belief.claim)}."
        if belief and belief.claim
        else "Nothing that I trust says which way.",
        _own_record(context),
    )
    return Reply(text, _method(context, seconds), cited([belief]))


def forecast(context: AnswerContext) -> Reply:
    """Weigh an owner's call against how far ETH has been moving, and against its own beliefs."""
    call, belief = _call_in(context), _leaning(context)
    if call is None:
        return Reply("Say up or down, or name a price, and I will weigh it.")
    seconds = _horizon(context.question)
    if belief and belief.claim:
        side = "with" if (belief.claim.effect == "rise") == call.rising else "against"
        evidence = f"A belief of mine leans {side} you: {cues.stated(belief.claim)}."
    else:
        evidence = "Nothing that I trust speaks for or against it."
    text = told(
        f"I take that as ETH {_claim(call)} in {words.span(seconds)}.",
        _judgement(call.odds),
        evidence,
        "I will not trade on your word, but ask me later whether you were right.",
    )
    reasons = told(_method(context, seconds), _own_record(context))
    return Reply(text, reasons, cited([belief]), forecast=call)


def _call_in(context: AnswerContext) -> Forecast | None:
    """The claim that a sentence makes, with its odds if the price were a random walk."""
    question, senses = context.question, context.state.senses
    seconds, price = _horizon(question), senses.price
    rising = not question.has(FALLING)
    level = _named_level(question, price, rising)
    if level is None and not question.has(f"{RISING}|{FALLING}"):
        return None
    if level is None:
        level = price * (1 + (_CRASH if rising else -_CRASH) * question.has(_LARGE_MOVE))
    elif not question.has("above|below|under"):
        rising = level > price
    if question.has(_DENIAL):
        rising = not rising
    below = NormalDist().cdf(log(level / price) / senses.deviation(seconds / MINUTE))
    odds = round(1 - below if rising else below, 6)
    due = context.state.seen_until + seconds
    return Forecast(rising=rising, price=price, level=level, due=due, odds=odds)


def _claim(call: Forecast) -> str:
    return f"{'above' if call.rising else 'below'} {words.price(call.level)}"


def verdict(context: AnswerContext) -> Reply:
    made = context.golem.exchanges.exclude(forecast=None).order_by("-pk")
    row = made.values_list("forecast", flat=True)[context.place : context.place + 1].first()
    if row is None:
        other = "other " if context.place else ""
        return Reply(
            f"You have made no {other}forecast that I know of. Tell me where ETH is going."
        )
    call, vitals = Forecast.model_validate(row), context.vitals
    claim = f"You said {_claim(call)}."
    reasons = f"ETH was at {words.price(call.price)} when you said it. {_judgement(call.odds)}"
    if call.due > vitals.at:
        standing = (
            f"It is at {words.price(vitals.price)}, with {words.span(call.due - vitals.at)} to go."
        )
        return Reply(told(claim, "It is too soon to say.", standing), reasons)
    candles = history.between(call.due - HOUR, call.due)
    if not candles:
        return Reply(told(claim, "No prices came when it fell due, so nobody can say."), reasons)
    close = candles[-1].close
    right = close > call.level if call.rising else close < call.level
    outcome = f"It came to {words.price(close)}, so you were {'right' if right else 'wrong'}."
    humbled = "And I had doubted you." if right and call.odds < 0.3 else None
    return Reply(told(claim, outcome, humbled), reasons)


def _judgement(odds: float) -> str:
    if 0.4 <= odds <= 0.6:
        return "By the swings alone that is a coin's toss."
    stance = "agree" if odds > 0.6 else "doubt it" if odds >= 0.15 else "disagree"
    return f"I {stance}, and give it {_chance(odds)}."


def _chance(odds: float) -> str:
    if odds < 0.01:
        return "under 1 in 100"
    return f"1 in {round(1 / odds)}" if odds < 0.3 else words.percent(min(odds, 0.99))


def _horizon(question: Question) -> int:
    if found := _SPAN.search(question.text):
        count = _COUNTS.get(found[1]) or int(found[1] or 1)
        seconds = count * _UNITS[_SHORT_UNITS.get(found[2], found[2])]
        return min(max(seconds, MINUTE), _LONGEST_HORIZON)
    return 12 * HOUR if question.has("today|tonight") else DAY


def _named_level(question: Question, price: float, rising: bool) -> float | None:
    """The price that it names: as 4000, 4,000, 3.5k or 5%."""
    with suppress(Refusal):  # a figure that can be read two ways names no price
        for amount in amounts_in(_SPAN.sub("", question.text), in_words=False):
            value = float(amount.value)
            if amount.unit == "percent":
                return price * min(max(1 + (value if rising else -value) / 100, 0.01), 1_000)
            if value >= price / 10:
                return min(value, 1_000 * price)
            # A small figure is a distance, as in "up 50".
            is_distance = question.has(f"{RISING}|{FALLING}")
            return price + (value if rising else -value) if is_distance else None
    return None


def _leaning(context: AnswerContext) -> Entry | None:
    """Its most trusted belief about direction whose signs are here now."""
    apt = [
        entry
        for entry in context.state.grimoire.beliefs()
        if entry.claim
        and entry.claim.effect in ("rise", "fall")
        and cues.applies(entry.claim, context.state.study.noticed)
        and context.trust(entry) >= _HEEDED
    ]
    return max(apt, key=context.trust, default=None)


def _method(context: AnswerContext, seconds: int) -> str:
    usual = expm1(context.state.senses.deviation(seconds / MINUTE))
    return (
        f"Going by the last few days, an ordinary move in {words.span(seconds)} is"
        f" {words.percent(usual)} either way, and I reckon from that. Real markets jump more often"
        " than such sums allow."
    )


def _own_record(context: AnswerContext) -> str | None:
    called = context.vitals.category_accuracy.get("direction")
    return (
        f"My own calls on direction are right {words.percent(called)} of the time."
        if called
        else None
    )
