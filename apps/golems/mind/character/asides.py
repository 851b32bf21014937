"""A fear or a joke, as often as its nerve and its humour allow."""

from apps.golems.mind.character import happenings
from apps.golems.mind.character.phrases.asides import FEARS, JOKES
from apps.golems.mind.character.phrasing import Writer
from apps.golems.mind.perception import oracle
from apps.golems.mind.perception.thinking import TIER_COSTS
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.state import State

_LEAST_HOURS_APART, _MOST_HOURS_APART = 16, 64


def aside(writer: Writer, *, is_wanted: bool = False) -> str:
    """It jokes only in a tolerable mood, and speaks of its fear only in a low one.

    One `is_wanted` when it has little else to say, however lately it made the last.
    """
    state, traits = writer.state, writer.traits
    if state.affect.pad.pleasure >= 0:
        subject, urge, lines = "joke", traits.humour, JOKES[traits.jokes_about]
    else:
        subject, urge, lines = "fear", 1 - traits.nerve, FEARS[traits.fears]
    apart = _MOST_HOURS_APART - urge * (_MOST_HOURS_APART - _LEAST_HOURS_APART)
    if not is_wanted and happenings.hours_since(state, subject) < apart:
        return ""
    if text := writer.remark(lines, **_figures(state)):
        happenings.mark_told(state, subject)
    return text


def _figures(state: State) -> dict[str, str]:
    """An empty one rules out the lines that need it."""
    character, seer = state.character, state.oracle
    direction = oracle.by_category(seer.hits, seer.judged).get("direction", 0)
    fall, quiet = character.greatest.get("fall"), character.greatest.get("quiet")
    refuted = character.counts.get("refuted", 0) if character.from_birth else 0
    first = character.prices[0] if character.prices else 0
    thoughts, dreams = sum(state.attention.tiers[1:]), state.count("dream")
    return {
        "price": words.price(state.senses.price),
        "first_price": words.price(first) if abs(first / state.senses.price - 1) < 0.05 else "",
        "rent": words.dollars(24 * RENT_PER_HOUR),
        "thought": words.dollars(TIER_COSTS[2]),
        "lived": words.span(state.age),
        "beats": words.count(state.tick, "heartbeat"),
        "vitality": words.percent(state.clocks.vitality),
        "predictions": words.count(seer.resolved, "prediction"),
        "direction": words.percent(direction) if 0.45 < direction < 0.55 else "",
        "thoughts": words.count(thoughts, "thought") if thoughts > 1 else "",
        "dreams": words.count(dreams, "dream") if dreams > 5 else "",
        "refuted": words.count(refuted, "guess", "guesses") if refuted > 1 else "",
        "worst_fall": fall.details["move"] if fall else "",
        "longest_quiet": quiet.details["hours"] if quiet else "",
    }
