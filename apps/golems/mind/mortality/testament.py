"""A dying Golem looks back: the parts of its testament, and its last words."""

from dataclasses import dataclass

from apps.golems.mind.character import last_words
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import Cause, Claim
from apps.golems.mind.state import Rule, State

_FEW = 3


@dataclass(frozen=True, slots=True)
class Reflection:
    worked: tuple[str, ...]
    failed: tuple[str, ...]
    confused: tuple[str, ...]
    untested: tuple[str, ...]
    would_change: tuple[str, ...]
    suspects: tuple[str, ...]
    killed_by: str
    last_words: str
    mentions: int | None


def _beliefs(state: State) -> list[tuple[Entry, Claim]]:
    # One claim can be held as an insight, a warning and a link. The most tested speaks for all.
    by_tests = sorted(state.grimoire.beliefs(), key=lambda entry: entry.tests)
    by_claim = {entry.claim: entry for entry in by_tests if entry.claim}
    beliefs = [(entry, claim) for claim, entry in by_claim.items()]
    return sorted(beliefs, key=lambda pair: pair[0].contradicted * 2 - pair[0].validated)


def proven_beliefs(state: State) -> list[tuple[Entry, Claim]]:
    """Those that add to its forecast. The first is its chief bequest."""
    return [
        (entry, claim)
        for entry, claim in _beliefs(state)
        if cues.is_news(claim) and entry.validated >= 3 and trust_in(entry, state.age) >= 0.6
    ]


def reflect(state: State, cause: Cause) -> Reflection:
    beliefs, proven = _beliefs(state), proven_beliefs(state)
    believed = {claim for _, claim in beliefs}
    muddled = [
        (e, c)
        for e, c in beliefs
        if min(e.validated, e.contradicted) >= 3
        and e.validated < 1.3 * e.contradicted
        and (e, c) not in proven
    ]
    untested = [claim for entry, claim in beliefs if not entry.tests]
    rules = sorted(
        (rule for rule in state.desk.rules if rule.wins + rule.losses),
        key=lambda rule: -rule.total_return,
    )
    guesses = sorted(
        (
            staged.hypothesis
            for staged in state.study.staged
            if staged.hypothesis.claim not in believed
        ),
        key=lambda guess: -guess.confidence,
    )
    said = last_words.compose(state, cause, proven)
    return Reflection(
        worked=(
            *(_record(rule) for rule in rules[:_FEW] if rule.total_return > 0),
            *(_tested(*pair) for pair in proven[:_FEW]),
        ),
        failed=tuple(_record(rule) for rule in rules[::-1][:_FEW] if rule.total_return <= 0),
        confused=tuple(_tested(*pair) for pair in muddled[:_FEW]),
        untested=tuple(f"Whether, {cues.stated(claim)}." for claim in untested[:_FEW]),
        would_change=_would_change(state, rules),
        suspects=tuple(guess.text for guess in guesses[:_FEW]),
        killed_by=_killed_by(state, cause),
        last_words=said.text,
        mentions=said.sibling_id,
    )


def _record(rule: Rule) -> str:
    trades = rule.wins + rule.losses
    return (
        f"“{rule.title}” won {rule.wins} of {trades} trades, shadow ones included,"
        f" and averaged {words.signed(rule.total_return / trades)}."
    )


def _tested(entry: Entry, claim: Claim) -> str:
    return f"{words.capital(cues.stated(claim))}: right {entry.validated} times in {entry.tests}."


def _killed_by(state: State, cause: Cause) -> str:
    purse = state.purse
    if cause == "economic":
        thought = words.dollars(purse.total(("thinking", "dreaming")))
        return (
            f"I cannot live on {words.dollars(state.nav)}. Rent took"
            f" {words.dollars(purse.balance('rent'))}, and thinking and dreaming {thought}."
        )
    if cause == "epistemic":
        return (
            "The market changed and I had grown too stiff to follow. By the end only"
            f" {words.percent(state.clocks.epistemic)} of hours came out as I believed they would."
        )
    if cause == "retired":
        return f"My owner has let me go, with {words.dollars(state.nav)} still in the purse."
    if state.clocks.stochastic == 0:
        return "I have had all the days that a Golem is allowed."
    return (
        "It is only chance. The odds of my dying today were 1 in"
        f" {max(1, round(1 / state.clocks.hazard_per_day(state.age)))}, and I still have"
        f" {words.dollars(state.nav)}."
    )


def _would_change(state: State, rules: list[Rule]) -> tuple[str, ...]:
    changes = []
    purse, pnl = state.purse, state.performance.pnl
    if rules and rules[0].total_return > 0 and rules[0].method != state.config.strategy.name:
        changes.append(
            f"I would have trusted “{rules[0].title}” over the strategy that I was given."
        )
    friction = purse.total(("fees", "slippage", "gas"))
    if pnl < 0 and friction > -pnl / 2:
        changes.append(
            f"I would have traded less. Fees, slippage and gas took {words.dollars(friction)}."
        )
    if (ranges := state.portfolio.lost_in_ranges) > 0:
        changes.append(
            f"I would have kept out of the pool. My ranges did {words.dollars(ranges)} worse than"
            " holding the same coins, fees and all."
        )
    if purse.balance("thinking") > purse.balance("rent") / 2:
        changes.append(
            "I would have been harder to surprise. Thinking cost"
            f" {words.dollars(purse.balance('thinking'))}."
        )
    holding = state.performance.hold_return(state.senses.price)
    if holding > max(0.02, state.performance.index - 1):
        changes.append(
            f"I would have simply held ETH, which {words.moved(holding)} in my lifetime."
        )
    return tuple(changes)
