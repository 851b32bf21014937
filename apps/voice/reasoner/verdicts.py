"""The yes or no that goes before the figures, where a question can be answered so."""

import re
from collections.abc import Callable

from apps.golems.mind.protocol.records import Artwork, Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.voice.reasoner import market_figures
from apps.voice.reasoner.answer_context import AnswerContext
from apps.voice.reasoner.periods import closed_trades

Fact = Callable[[AnswerContext], bool | None]  # None if it cannot be said

_GIVEN = re.compile(
    r"(?:Yes|No|Not|Probably|So far|It is (?:not )?good|I am\.|I do\.|Neither|They are level)\b"
)
_ALARM = "tanking|crashing|dumping|plummeting|collapsing"
_UP = "up|profit|profitable|green|winning|ahead"
_DOWN = "down|underwater|red|losing"


def _always(answer: bool) -> Fact:
    return lambda _: answer


def _not(fact: Fact) -> Fact:
    return lambda context: None if (holds := fact(context)) is None else not holds


def _is_failing(context: AnswerContext) -> bool:
    return context.vitals.phase in ("declining", "terminal")


def _is_well(context: AnswerContext) -> bool | None:
    return None if context.vitals.phase == "conservation" else not _is_failing(context)


def _trade_is_up(context: AnswerContext) -> bool | None:
    held = context.vitals.position
    return held.value > held.stake if held else None


def _is_in_range(context: AnswerContext) -> bool | None:
    pooled = context.vitals.portfolio.open_range
    return pooled.lower <= context.vitals.price <= pooled.upper if pooled else None


def _has_traded(context: AnswerContext) -> bool:
    start, end = context.span[:2] if context.span else (0, context.vitals.at)
    return any(
        start < at <= end
        for each in context.newest(Trade, shadow=False)
        for at in (each.at, each.closed_at or 0)
    )


def _has_risen(context: AnswerContext) -> bool | None:
    change = market_figures.change(context)
    return change > 0 if change and not context.question.has("\\d+ %|\\d{3,}|much|lot") else None


def _is_hungry(context: AnswerContext) -> bool:
    return context.vitals.economic < 0.5 and context.vitals.epistemic >= context.vitals.economic


def _has_siblings(context: AnswerContext) -> bool:
    return any(not context.is_ancestor(each) for each in context.relatives)


def _is_real(context: AnswerContext) -> bool | None:
    return None if context.vitals.on_chain else False


# For each topic, the words of a question and the fact that answers it. The first to fit is used.
_FACTS: dict[str, dict[str, Fact]] = {
    "condition": {
        "dying|sick|ill|in trouble|in danger|wrong": _is_failing,
        "alive|there|with us": _always(True),
        "ok|alright|all right|well|healthy|fine|safe": _is_well,
    },
    "worries": {"(?:i|to) (?:be )?(?:worry|worried|concerned|panic)": _is_failing},
    "needs": {
        "(?:should|must|do) i (?:need to |have to )?(?:feed|top|add|give|put)|hungry|starving"
        "|need (?:\\w+ )?(?:money|feeding|food|funds|cash|top up)": _is_hungry,
    },
    "position": {
        _UP: _trade_is_up,
        _DOWN: _not(_trade_is_up),
        "in a trade|open (?:trades?|positions?)|trades? (?:still )?(?:open|on)": lambda context: (
            context.vitals.position is not None
        ),
        "short": _always(False),
        "holding|hold|own|long|any eth": lambda context: (
            context.vitals.portfolio.ether >= DOLLAR // 100
        ),
    },
    "exit_plan": {"(?:have|got|there|use) a stop": lambda context: bool(context.vitals.position)},
    "lending": {
        "^are you (?:still )?(?:lending|earning)": lambda context: context.vitals.portfolio.lent > 0
    },
    "ranges": {
        "out of (?:the |your )?range|outside": _not(_is_in_range),
        "in (?:the |your )?range|inside|within": _is_in_range,
        "have (?:a|an|any\\w*)|providing|you in the pool": lambda context: (
            context.vitals.portfolio.open_range is not None
        ),
    },
    "tally": {
        "win any|won any": lambda context: any(
            (each.pnl or 0) > 0 for each in closed_trades(context.golem, context.span)
        ),
        "ever won": lambda context: context.vitals.counts.wins > 0,
        "^(?:did|have|any) ~(?:trade|traded|trades)(?! ~(?:win|won|lose|lost|money))": _has_traded,
    },
    "market": {
        "up|risen|rise|higher|green|rising": _has_risen,
        "down|fallen|fall|drop|dropped|lower|red|falling": _not(_has_risen),
    },
    "strategy": {
        "work|working|any good|paying|profitable": lambda context: (
            context.vitals.pnl > 0 if context.vitals.counts.trades else None
        )
    },
    "art": {
        "^(?:do|have|did) you (?:\\w+ )?(?:make|made|paint\\w*)": lambda context: (
            bool(context.newest(Artwork, 1, own_work=True)) if not context.span else None
        )
    },
    "siblings": {"you have|any": _has_siblings},
    "about_pausing": {
        "^\\w+ paus\\w+ stop (?:the rent|you dying)": _always(False),
        "costing|still (?:pay|cost|age|learn)|you die": _always(True),
        "hurt|cruel|sell your": _always(False),
    },
    "about_real": {
        "later": lambda _: None,
        "prices?": _always(True),
        "safe|paper|fake|pretend|play|simulat\\w+|game|free": _not(_is_real),
        "real|actual\\w*|charged?|pay|cost|owe|bank|card": _is_real,
    },
    "nature": {
        "human|person|conscious|sentient|soul": _always(False),
        "are you (?:just |only )?(?:an? )?(?:bot|robot|program|algorithm|code|script)": _always(
            True
        ),
    },
}


def verdict(context: AnswerContext, text: str) -> str | None:
    """None if `text`, which is the rest of the answer, begins with one."""
    question = context.question
    if question.topic == "market" and not question.is_asked and question.has(_ALARM):
        return "Not by my prices." if (market_figures.change(context) or 0) > 0 else None
    if _GIVEN.match(text) or not question.yes_or_no(True):
        return None
    facts = _FACTS.get(question.topic, {})
    fact = next((fact for signs, fact in facts.items() if question.has(signs)), None)
    holds = fact(context) if fact else None
    return None if holds is None else question.yes_or_no(holds)
