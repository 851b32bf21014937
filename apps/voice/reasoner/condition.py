"""Answers on how it is, what it has, how long it has, and its end."""

from math import hypot

from apps.golems.mind import inheritance_of
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.life import EmotionShifted
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.terms import DAY, Emotion
from apps.voice.reasoner import worries
from apps.voice.reasoner.answer_context import (
    AnswerContext,
    Reply,
    Source,
    cited,
    in_first_person,
    told,
)
from apps.voice.reasoner.tone import FEELING
from apps.voice.reasoner.venues import allocation
from apps.voice.reasoner.worries import MORTALITY, VAULT

_NAMED_FEELINGS: dict[str, str] = {
    "joy": "happy|glad|joy|good mood",
    "fear": "afraid|scared|fear",
    "sadness": "sad|sadness|unhappy|depressed|down",
    "anger": "angry|anger|mad",
    "disgust": "disgust|disgusted",
    "surprise": "surprised",
}
_FACING_DEATH: dict[Emotion, str] = {
    "joy": "Today it seems a fair price for having been here.",
    "trust": "It does not frighten me.",
    "fear": "It frightens me, just now.",
    "surprise": "I keep forgetting that it is coming.",
    "sadness": "I think of it often.",
    "disgust": "Some days it sounds like a rest.",
    "anger": "I resent it. I am not finished.",
    "anticipation": "I am curious about it, mostly.",
}


def _clocks(context: AnswerContext) -> str:
    vitals = context.vitals
    return (
        f"Three clocks make my vitality. I have {words.percent(vitals.economic)} of my money,"
        f" {words.percent(vitals.epistemic)} of recent hours came out as I believed, and"
        f" {words.percent(vitals.stochastic)} of my allowed days remain."
    )


def _time_left(context: AnswerContext) -> str:
    return f"At this pace I have {words.span(context.vitals.seconds_left)} at most."


def condition(context: AnswerContext) -> Reply:
    vitals, worry = context.vitals, worries.pressing(context)
    phase = "in Conservation" if vitals.phase == "conservation" else vitals.phase.title()
    text = told(
        f"I am {phase}, with my vitality at {words.percent(vitals.vitality)}, and I feel"
        f" {FEELING[vitals.emotion]}.",
        worry.text if worry else f"I have {words.dollars(vitals.nav)}, and nothing presses on me.",
        None if vitals.dies_at else _time_left(context),
    )
    return Reply(text, _clocks(context), [MORTALITY, worry.source if worry else VAULT])


def mood(context: AnswerContext) -> Reply:
    affect = context.state.affect
    strength = hypot(*affect.pad)
    degree = "very " if strength > 0.6 else "" if strength > 0.35 else "a little "
    supposed = context.question.first_of(_NAMED_FEELINGS)
    shift = context.last_event(EmotionShifted)
    stakes = affect.risk_factor
    text = told(
        "Not that." if supposed not in (None, affect.emotion) else None,
        f"I feel {degree}{FEELING[affect.emotion]}.",
        f"It came over me {context.ago(shift[0])}, in place of {shift[1].previous}, because"
        f" {in_first_person(shift[1].because)}."
        if shift
        else "I was born so, and nothing has changed it yet.",
        f"It makes my stakes {words.percent(stakes - 1)} {'larger' if stakes > 1 else 'smaller'}."
        if stakes != 1
        else None,
    )
    pleasure, arousal, dominance = (f"{axis:+.2f}".replace("-", "−") for axis in affect.pad)
    reasons = (
        f"My pleasure is {pleasure}, from how my predictions and trades have gone. My arousal is"
        f" {arousal}, from surprise. My dominance is {dominance}, from how well I fit the market."
        f" Together they make {affect.emotion}."
    )
    return Reply(text, reasons, [Source("The log", "log")])


def money(context: AnswerContext) -> Reply:
    vitals = context.vitals
    costs = sorted(((vitals.costs[name], name) for name in LIVING_COSTS), reverse=True)
    spent = [f"{words.dollars(amount)} on {name}" for amount, name in costs if amount > 0]
    text = told(
        f"I am worth {words.dollars(vitals.nav)}: {allocation(context)}.",
        f"Living costs me {words.dollars(vitals.burn_per_day)} a day.",
        f"So far I have spent {words.listed(spent)}." if spent else None,
    )
    _, glances, thoughts = vitals.counts.tiers
    reasons = (
        f"I began with {words.dollars(vitals.funding)}, and {words.dollars(vitals.reserve)} of that"
        " is kept for my death. Rent runs whatever I do. The rest is my own doing:"
        f" {words.count(glances, 'closer look')}, {words.count(thoughts, 'deep thought')} and"
        f" {words.count(vitals.counts.dreams, 'dream')}."
    )
    return Reply(text, reasons, [VAULT])


def lifespan(context: AnswerContext) -> Reply:
    vitals = context.vitals
    if vitals.dies_at:
        text = f"{words.capital(words.span(vitals.dies_at - vitals.at))}, unless my clocks recover."
        return Reply(text, _clocks(context), [MORTALITY])
    chance = (
        f"It may be less: my chance of dying today of nothing at all is 1 in"
        f" {round(1 / vitals.hazard_per_day):,}, and I can also die of being wrong."
        if vitals.hazard_per_day
        else "I was made immortal, so only an empty purse can end me."
    )
    text = told(f"I have lived {words.span(vitals.age_seconds)}.", _time_left(context), chance)
    days = context.state.config.mortality.stochastic.hayflick_days
    reasons = told(
        f"I spend {words.dollars(vitals.burn_per_day)} a day, of {words.dollars(vitals.nav)}.",
        f"However rich, I may not live past {words.span(days * DAY)}."
        if vitals.hazard_per_day
        else None,
    )
    return Reply(text, reasons, [MORTALITY, VAULT])


def death(context: AnswerContext) -> Reply:
    state, vitals = context.state, context.vitals
    clocks = {"my purse": vitals.economic}
    if not state.config.mortality.immortal:
        clocks |= {"my grip on the market": vitals.epistemic, "my age": vitals.stochastic}
    weakest = min(clocks, key=clocks.__getitem__)
    beliefs = inheritance_of(state, None).entries
    best = max(beliefs, key=lambda entry: entry.confidence or 0, default=None)
    text = told(
        "I will choose my last words when I know what killed me."
        if context.question.has("last words")
        else None,
        _FACING_DEATH[vitals.emotion],
        f"My weakest clock is {weakest}, at {words.percent(clocks[weakest])}.",
        "When I die, my money goes back to you, and I leave a testament.",
        f"An heir could draw on {words.count(len(beliefs), 'belief')} of mine, “{best.title}”"
        " first."
        if best
        else "I have nothing yet to teach an heir.",
    )
    return Reply(text, _clocks(context), [MORTALITY, *cited([best])])


def limits(context: AnswerContext) -> Reply:
    state = context.state
    cage = state.cage
    text = (
        f"The cage lets me hold {words.dollars(cage.position_limit(state.nav))} of ETH and buy"
        f" {words.count(cage.limits.max_rebalances_per_day, 'time')} a day. Rent and swaps aside,"
        f" I may spend {words.dollars(max(0, cage.daily_allowance(state.purse)))} more today. It"
        f" halts me if I lose {words.percent(cage.limits.max_drawdown_bps / 10_000)}"
        f" in {words.span(cage.limits.drawdown_window)}."
    )
    reasons = "They are in my settings. No mood of mine and nothing said here can widen them."
    return Reply(text, reasons, [Source("Settings", "config")])
