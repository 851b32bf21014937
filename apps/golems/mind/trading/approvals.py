"""The queue of privileged actions that wait for the owner."""

from apps.events.schema import Payload
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.conduct import (
    ApprovalRequested,
    ApprovalSettled,
    LimitsChanged,
)
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import DAY
from apps.golems.mind.state import Rule, State

_MORE_ROOM_BPS = 1_000
_MOST_ASKED_BPS = 5_000
_BETWEEN_REQUESTS = 3 * DAY


def ask_for_room(state: State, out: Outcome, rule: Rule) -> None:
    """A heuristic that has proved itself is a reason to ask for a higher position limit.

    The question has no deadline, so that it waits for its owner at any speed of the world.
    """
    cage, limit = state.cage, state.config.safety.max_position_bps
    trades_eth = rule.written is None or bool(rule.written.rule.buy)
    proven = trades_eth and rule.rank in ("tactical", "strategic")
    if (
        not proven
        or not 0 < limit < _MOST_ASKED_BPS
        or state.age < cage.next_request
        or any(held.action == "raise_position_limit" for held in cage.decisions)
        or not state.alive
    ):
        return
    cage.next_request = state.age + _BETWEEN_REQUESTS
    wanted = min(limit + _MORE_ROOM_BPS, _MOST_ASKED_BPS)
    decision = Decision(
        id=state.bump("decision"),
        at=out.at,
        action="raise_position_limit",
        question=(
            f"May I put up to {wanted / 100:g}% of my worth into ETH, in place of {limit / 100:g}%?"
        ),
        evidence=_record_of(rule),
        value=wanted,
        heuristic_id=rule.entry_id,
        expires_at=None,
    )
    queue(state, out, decision)


def update_evidence(state: State, out: Outcome, rule: Rule) -> None:
    """A question may wait for days, and must not flatter a heuristic that has lost since."""
    decisions = state.cage.decisions
    for place, held in enumerate(decisions):
        if held.heuristic_id == rule.entry_id:
            decisions[place] = held.model_copy(update={"evidence": _record_of(rule)})
            out.records.append(decisions[place])


def _record_of(rule: Rule) -> str:
    trades = rule.wins + rule.losses
    return (
        f"“{rule.title}” has won {rule.wins} of {trades} trades, practice included, and made"
        f" {words.signed(rule.total_return / trades)} a trade after costs. So few could be luck,"
        " and a larger stake loses more as well."
    )


def ask_to_resume(state: State, out: Outcome, drawdown: float) -> None:
    wait = state.cage.halted_until - state.age
    decision = Decision(
        id=state.bump("decision"),
        at=out.at,
        action="resume_trading",
        question=f"May I trade again now, without waiting {words.span(wait)}?",
        evidence=(
            f"I fell {words.percent(drawdown)} from my peak, and am"
            " selling all my ETH. The market is"
            f" {'in crisis' if state.senses.regime == 'crisis' else state.senses.regime}."
            " My next fall is measured from here."
        ),
        expires_at=out.at + wait,
    )
    queue(state, out, decision)


def queue(state: State, out: Outcome, decision: Decision, news: Payload | None = None) -> None:
    state.cage.decisions.append(decision)
    out.records.append(decision)
    out.events.append(news or ApprovalRequested(text=decision.question, decision_id=decision.id))


def decide(state: State, out: Outcome, decision_id: int, approve: bool) -> Decision | None:
    """An answer to a decision that no longer waits changes nothing."""
    cage = state.cage
    waiting = next((held for held in cage.decisions if held.id == decision_id), None)
    if waiting is None:
        return None
    decision = settle(state, out, waiting, "approved" if approve else "rejected")
    state.affect.jolt(dominance=0.3 if approve else -0.3)
    # A burn's capability is issued later, with its intent.
    if not approve or decision.action == "burn":
        return decision
    cage.permit(decision.action, state.tick, decision.value, decision)
    if decision.action == "resume_trading":
        cage.halted_until = 0
    else:
        safety = state.config.safety.model_copy(update={"max_position_bps": decision.value})
        state.config = state.config.model_copy(update={"safety": safety})
        cage.amend(safety, state.age)
    return decision


def settle(state: State, out: Outcome, waiting: Decision, status: str, note: str = "") -> Decision:
    decision = waiting.model_copy(update={"status": status, "decided_at": out.at, "note": note})
    state.cage.decisions.remove(waiting)
    out.records.append(decision)
    answer = {
        "approved": "The answer was yes.",
        "rejected": "The answer was no.",
        "lapsed": "It needs no answer now.",
    }[status]
    out.events.append(
        ApprovalSettled(
            text=f"I asked: “{decision.question}” {answer} {note}".rstrip(),
            decision_id=decision.id,
            status=status,
        )
    )
    return decision


def lapse_overdue(state: State, out: Outcome) -> None:
    for decision in tuple(state.cage.decisions):
        if decision.action == "resume_trading" and (decision.expires_at or 0) <= out.at:
            settle(state, out, decision, "lapsed", "The halt has run its course.")
    if state.cage.waiting:
        for name, value in state.cage.mature(state.age).items():
            limit = "position" if name == "max_position_bps" else "loss"
            out.events.append(
                LimitsChanged(
                    text=f"The delay has passed. My {limit} limit is now {value / 100:g}%."
                )
            )
