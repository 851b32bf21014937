"""Answers on who it is, whom it comes from, and what has lately happened to it."""

from collections import Counter

from apps.events.models import GolemEvent
from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.conduct import Swapped
from apps.golems.mind.protocol.events.learning import DreamEnded, InsightFormed
from apps.golems.mind.protocol.events.life import Deliberated, PhaseChanged
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    AnswerContext,
    Reply,
    Source,
    cited,
    told,
)

LOG = Source("The log", "log")
LINEAGE = Source("Lineage", "lineage")

_DEATHS = {
    "economic": "died for want of money",
    "epistemic": "died when its picture of the market stopped fitting",
    "stochastic": "died of time and chance",
    "retired": "was let go",
}


def identity(context: AnswerContext) -> Reply:
    golem, vitals = context.golem, context.vitals
    line = (
        f"generation {golem.generation} of my line" if golem.generation else "the first of my line"
    )
    money = "USDC on a chain" if vitals.on_chain else "paper money"
    text = (
        f"I am {golem.name}, a Golem: a program that predicts ETH, trades {money}, dreams and"
        f" will die. I am {line}, and have lived {words.span(vitals.age_seconds)} in"
        f" {words.count(vitals.tick, 'heartbeat')}."
    )
    reasons = "You hatched me. All that I say of myself comes from my own records."
    return Reply(text, reasons, [LINEAGE])


def lineage(context: AnswerContext) -> Reply:
    if context.question.has("siblings?|brothers?|sisters?|clade"):
        return _siblings(context)
    golem = context.golem
    further = context.place + context.question.has("grand\\w+")
    forebears = Golem.objects.filter(founder=golem.founder_id).only("name")
    forebear = forebears.filter(generation=golem.generation - 1 - further).first()
    testament = stored_records.one(forebear.pk, Testament, 1) if forebear else None
    if not (forebear and testament):
        text = (
            "My line goes no further back."
            if golem.generation
            else "I am the first of my line. Nobody came before me, and I began with an empty book."
        )
        return Reply(text, "", [LINEAGE])
    inherited = [
        each for each in context.state.grimoire.beliefs() if each.origin.kind == "ancestor"
    ]
    best = None if further else max(inherited, key=context.trust, default=None)
    text = told(
        f"{'Before that came' if further else 'My parent was'} {forebear.name}, who"
        f" {_DEATHS[testament.cause]} after {words.span(testament.age_seconds)}.",
        f"It was a {testament.arc} life.",
        f"I still keep {words.count(len(inherited), 'belief')} from it, and trust"
        f" “{best.title}” most."
        if best
        else None,
    )
    sources = [Source(forebear.name, "golem", forebear.pk), *cited([best]), LINEAGE]
    return Reply(text, f"In its own words: “{testament.killed_by}”", sources)


def _siblings(context: AnswerContext) -> Reply:
    golem = context.golem
    others = list(
        Golem.objects.living().filter(owner=golem.owner_id).exclude(pk=golem.pk).only("name")
    )
    if not others:
        return Reply("I am the only living Golem of yours.", "", [LINEAGE])
    return Reply(
        f"I share you with {words.listed([each.name for each in others])}.",
        "One owner's Golems are a clade. When one of us dies, the rest feel it.",
        [Source(each.name, "golem", each.pk) for each in others],
    )


def news(context: AnswerContext) -> Reply:
    """The last day, or an earlier one each time that it is asked for more."""
    vitals = context.vitals
    until = vitals.at - context.place * DAY
    if until < context.golem.born_at:
        return NOTHING_MORE
    kinds = (Swapped, DreamEnded, InsightFormed, PhaseChanged)
    events = GolemEvent.objects.filter(
        golem_id=context.golem.pk,
        routine=False,
        type__in=[kind.type for kind in kinds],
        at__range=(until - DAY + 1, until),
    )
    happened = [event.payload for event in events.order_by("sequence")]
    tally = Counter(type(each) for each in happened)
    sales = [each for each in happened if isinstance(each, Swapped) and each.pnl is not None]
    last = {type(each): each for each in happened}
    lived = "day" if vitals.age_seconds > DAY - HOUR else words.span(vitals.age_seconds)
    period = "The day before that" if context.place else f"In the last {lived.removeprefix('one ')}"
    result = f", which {words.made(sum(each.pnl or 0 for each in sales))}" if sales else ""
    lines = [
        f"{period} I had {words.count(tally[DreamEnded], 'dream')} and"
        f" {words.count(tally[InsightFormed], 'insight')}, and closed"
        f" {words.count(len(sales), 'trade')}{result}."
    ]
    sources = [LOG]
    if isinstance(change := last.get(PhaseChanged), PhaseChanged):
        lines.append(f"I went from {change.previous.title()} to {change.phase.title()}.")
    if isinstance(insight := last.get(InsightFormed), InsightFormed):
        lines.append(f"The last insight was this. {insight.text}")
        sources.append(Source("The insight", "entry", insight.entry_id))
    if isinstance(dream := last.get(DreamEnded), DreamEnded):
        sources.append(Source(dream.title, "dream", dream.cycle_id))
    if sales:
        sources.append(Source(f"Trade {sales[-1].trade_id}", "trade", sales[-1].trade_id))
    return Reply(told(*lines), sales[-1].text if sales else "", sources)


def thought(context: AnswerContext) -> Reply:
    vitals = context.vitals
    reasons = (
        f"My last heartbeat surprised me by {vitals.surprise:.2f}. It takes {vitals.threshold:.2f}"
        " to make me look closer, and twice that to make me think hard. Thought costs money."
    )
    found = context.last_event(Deliberated, context.place)
    if found is None:
        text = "Nothing has surprised me enough for a deep thought. I watch, and predict."
        return NOTHING_MORE if context.place else Reply(text, reasons, [LOG])
    at, thinking = found
    sources = [Source("What I saw", "episode", thinking.episode_id)]
    if thinking.recalled_id:
        sources.append(Source("What I recalled", "entry", thinking.recalled_id))
    return Reply(
        f"I thought hard {context.ago(at)}, and this was it. {thinking.text}", reasons, sources
    )
