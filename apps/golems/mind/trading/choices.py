"""Writing down a decision: its forecast, what moved it, and what it would have done without."""

from collections.abc import Iterable

from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.volatility import yearly
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Act, Choice, Influence
from apps.golems.mind.protocol.terms import Claim, Venue
from apps.golems.mind.state import State

_MOST_INFLUENCES = 5
_NOTICEABLE = 0.1


def differs(one: float, other: float) -> bool:
    return abs(one - other) > _NOTICEABLE * max(abs(one), abs(other))


def belief(entry_id: int, claim: Claim) -> Influence:
    return Influence(text=f"{words.capital(cues.stated(claim))}.", entry_id=entry_id)


def in_forecast(state: State) -> list[Influence]:
    return [belief(*each) for each in state.study.in_forecast]


def write(
    state: State,
    out: Outcome,
    act: Act,
    venue: Venue,
    text: str,
    amount: int,
    *,
    otherwise: str | None = None,
    influences: Iterable[Influence] = (),
    trade_id: int | None = None,
    range_id: int | None = None,
) -> None:
    """`otherwise` completes "I would have", and is None if its knowledge changed nothing."""
    view = outlook.current(state)
    out.records.append(
        Choice(
            id=state.bump("choice"),
            at=out.at,
            act=act,
            venue=venue,
            text=text,
            amount=amount,
            forecast=round(yearly(view.next_hour), 4),
            usual=round(yearly(view.usual), 4),
            influences=tuple(influences)[:_MOST_INFLUENCES],
            without=f"I would have {otherwise or 'done much the same'}.",
            changed=otherwise is not None,
            trade_id=trade_id,
            range_id=range_id,
        )
    )
