"""Answers on what would follow from another price, a meal, or neglect."""

import re
from dataclasses import replace
from decimal import Decimal
from math import ceil

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR
from apps.voice.calls import Call
from apps.voice.models import Memory
from apps.voice.reasoner import forecasts
from apps.voice.reasoner.answer_context import (
    MORTALITY,
    VAULT,
    AnswerContext,
    Reply,
    life_left,
    told,
)
from apps.voice.reasoner.meals import (
    dearer_living,
    limit_of_age,
    meal_command,
    phase_if_fed,
    too_little,
)
from apps.voice.reasoner.mortality import time_left
from apps.voice.understanding import times
from apps.voice.understanding.question import SUPPOSED, Question
from apps.voice.understanding.topics import FALLING, RISING
from apps.voice.understanding.wording import plain, whole_words

_UNMOVED = "flat|sideways|(?:stays?|stands?|sits?|holds?|keeps?) (?:\\w+ )?(?:still|same|put)"
_COPING = "ok|alright|fine|manage|cope|survive|keep (?:running|going)"
_USUAL_MOVE, _CRASH = 0.1, 0.3


def _is_a_rise(question: Question) -> bool:
    """The first way named after the "if", since "would you lose if it rose?" names both."""
    supposed = question.text.partition("if ")[2] or question.text
    way = whole_words(f"({RISING}|other way)|{FALLING}").search(supposed)
    return bool(way and way[1])


def _level(context: AnswerContext) -> float:
    """The price that is supposed."""
    question, vitals = context.question, context.vitals
    rising = _is_a_rise(question)
    rising = rising or re.search(r"\+ ?\d", question.said) is not None
    if (
        question.has("does|that happens|right")
        and context.after
        and context.after.topic in ("forecast", "verdict")
    ):
        forecast = context.golem.memories.filter(kind=Memory.Kind.FORECAST).order_by("pk").last()
        if forecast and (call := Call.model_validate(forecast.call)).level != call.price:
            return call.level
    size = _CRASH if question.has("crash\\w*|plunges?|tank\\w*|moons?") else _USUAL_MOVE
    level = forecasts.named_level(question, vitals.price, rising)
    if level is None and context.after and not question.has("crash\\w*"):
        last = replace(question, said=context.after.question, text=plain(context.after.question))
        if question.has("other way"):
            rising = last.has(FALLING)
        elif not question.has(f"{RISING}|{FALLING}"):
            rising = not last.has(FALLING)
        if question.has("does") or last.has("%"):
            level = forecasts.named_level(last, vitals.price, rising)
    if level is None:
        level = vitals.price * (1 + size if rising else 1 - size)
    return level


def price_moved(context: AnswerContext) -> Reply:
    question, vitals, purse = context.question, context.vitals, context.state.purse
    is_moved = question.figures() or question.has(f"{RISING}|{FALLING}|other way")
    if question.has(_UNMOVED) and not is_moved:
        burn = words.dollars(vitals.burn_per_day)
        return Reply(f"Then my ETH would gain and lose nothing, and I would spend {burn} a day.")
    level = _level(context)
    move = level / vitals.price - 1
    supposed = f"If ETH {words.moved(move)}, to {words.price(level)},"
    if question.has("zero"):
        supposed = "If ETH fell to almost nothing,"
    change = purse.nav(level) - purse.nav(vitals.price)
    if not context.at_risk:
        outcome = f"{supposed} I would neither gain nor lose, as I hold no ETH just now."
    else:
        outcome = (
            f"{supposed} I would {'gain' if change >= 0 else 'lose'} {words.dollars(change)} on"
            f" what I hold now, and be worth {words.dollars(vitals.nav + change)}."
        )
    return Reply(
        told(
            question.yes_or_no(True, _COPING, covers=SUPPOSED) if not vitals.dies_at else None,
            "It would not kill me."
            if question.has("kill you|you die|wipe you out")
            and change > -vitals.nav / 2
            and not vitals.dies_at
            else None,
            outcome,
            _way_out(context, level),
        ),
        f"Only {words.dollars(context.at_risk)} of my {words.dollars(vitals.nav)} moves with"
        " ETH. The rest is cash or lent.",
        [VAULT],
        restated=""
        if question.figures()
        else f"what if eth {'rises' if move > 0 else 'falls'} {abs(move) * 100:.4g}%",
        how_much=outcome,
        is_good=f"Only the {words.dollars(context.at_risk)} that moves with ETH could be hurt."
        if move < 0
        else "It would be welcome, but I do not count on it.",
    )


def _way_out(context: AnswerContext, level: float) -> str | None:
    held, pooled = context.vitals.position, context.vitals.portfolio.open_range
    if held and level < held.stop_price:
        return f"My stop at {words.price(held.stop_price)} should sell my trade before that."
    if held and held.target_price and level > held.target_price:
        return f"My target at {words.price(held.target_price)} would sell my trade before that."
    if pooled and not pooled.lower <= level <= pooled.upper:
        edge = pooled.lower if level < pooled.lower else pooled.upper
        return f"The price would leave my range at {words.price(edge)}, and I would close it then."
    return None


def fed(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    burn = max(vitals.burn_per_day, 1)
    sums = [each.value for each in question.figures() if each.unit in ("", "dollars")]
    if not sums and context.after and context.after.offer.startswith("/feed"):
        sums = [Decimal(context.after.offer.split()[1])]
    wanted = times.horizon_in(question.text, vitals.at)
    if wanted and not question.figures():
        amount = ceil(wanted * burn / DAY / DOLLAR) * DOLLAR
    elif question.has("doubled?"):
        amount = vitals.nav
    else:
        amount = round(min(float(sums[0]), 1e9) * DOLLAR) if sums else 10 * DOLLAR
    lasts = (
        f"{words.dollars(amount)} would pay for {words.span(amount / burn * DAY)} more, at the"
        f" {words.dollars(burn)} a day that I spend."
    )
    helps = vitals.weaker_clock == "economic" or vitals.epistemic > 0.5
    text = told(
        question.yes_or_no(helps, "help|any use|difference|longer", covers=SUPPOSED),
        lasts,
        limit_of_age(context, amount),
        _recovery(context, amount)
        if helps
        else "But it is my grip on the market that is failing, and money cannot mend that.",
    )
    return Reply(
        text,
        "Money winds back my economic clock, and no other.",
        [MORTALITY],
        meal_command(amount) if helps and not vitals.on_chain else "",
        how_long=lasts,
        how_much=lasts,
        meal=amount,
        is_good="It would buy time, and not skill. Whether that is worth it is yours to say.",
    )


def _recovery(context: AnswerContext, amount: int) -> str:
    phase, reached = context.vitals.phase, phase_if_fed(context, amount)
    if reached != phase:
        lifted = f"It would lift me from {phase.title()} to {reached.title()}."
        return told(lifted, dearer_living(context, amount))
    if phase == "declining":
        return "It would not be enough to lift me out of Declining."
    return too_little(context, amount) or "I would trade the same way, with larger stakes."


def life_if(context: AnswerContext) -> str | None:
    """How long it would last on a condition, unless that is a meal or neglect."""
    question, vitals = context.question, context.vitals
    burn, rent = max(vitals.burn_per_day, 1), RENT_PER_HOUR * DAY // HOUR
    now = time_left(context)
    if question.has("feed|fed|give|gave|add|added|top|put in"):
        return None
    if question.has("paus\\w+|(?:stop\\w*|not|no|never|quit) trad\\w+"):
        return (
            "About as long as now. Rent and thought go on whether or not I trade, at"
            f" {words.dollars(burn)} a day. {now}"
        )
    if question.has("thrifty|frugal|think\\w*|dream\\w*|spen[dt] less|cut|just rent|only ~rent"):
        best = vitals.money_seconds * burn / min(rent, burn)
        return told(
            f"At the very best, paying only my rent of {words.dollars(rent)} a day, my money would"
            f" last {words.span(best)}. At the {words.dollars(burn)} that I spend now, it lasts"
            f" {words.span(vitals.money_seconds)}.",
            now if vitals.seconds_left < vitals.money_seconds else None,
        )
    if not question.has("eth|price|market|crash\\w*") or not question.has(f"{RISING}|{FALLING}"):
        return None
    purse, level = context.state.purse, _level(context)
    change = purse.nav(level) - purse.nav(vitals.price)
    lasts = max(vitals.money_seconds + change / burn * DAY, 0)
    return told(
        f"If ETH {words.moved(level / vitals.price - 1)}, I would"
        f" {'gain' if change >= 0 else 'lose'} {words.dollars(change)}, and my money would last"
        f" {words.span(lasts)}, against {words.span(vitals.money_seconds)} now.",
        f"Money aside, I have {life_left(vitals)}."
        if vitals.seconds_left < min(lasts, vitals.money_seconds)
        else None,
    )


def left_alone(context: AnswerContext) -> Reply:
    vitals = context.vitals
    away = times.horizon_in(context.question.text, vitals.at)
    left = f"Unfed, I have {life_left(vitals)}, in my world's time."
    if vitals.dies_at or (away and away > vitals.seconds_left):
        text = told("Then I would probably die.", left)
    else:
        text = told(
            context.question.yes_or_no(True, _COPING, covers=SUPPOSED),
            "I carry on by myself, whether or not you are here.",
            f"Living for {words.span(away)} would cost about"
            f" {words.dollars(vitals.burn_per_day * away // DAY)} of my"
            f" {words.dollars(vitals.nav)}."
            if away
            else None,
            left,
        )
    return Reply(
        told(text, "When I die, what remains goes back to you, and an heir can have what I know."),
        f"I spend {words.dollars(vitals.burn_per_day)} a day, of {words.dollars(vitals.nav)}.",
        [MORTALITY],
        how_long=left,
        how_much=f"Each week costs me about {words.dollars(7 * vitals.burn_per_day)}. {left}",
    )
