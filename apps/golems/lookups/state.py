"""How a Golem is now."""

from typing import Literal

from pydantic import Field

from apps.golems import stored_records
from apps.golems.lookups.shapes import Dollars, Moment, Price, Prose, Shape
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.terms import (
    Cause,
    Emotion,
    Phase,
    Regime,
    Risk,
    SteerChoice,
    Strategy,
)
from apps.golems.models import Golem
from apps.golems.status import Activity, status_of
from apps.market import clock


class Clocks(Shape):
    """Its three ways to die. Each runs down from 1 to 0."""

    economic: float = Field(description="Its money.")
    epistemic: float = Field(description="Its grip on the market.")
    stochastic: float = Field(description="Age and chance.")


class Counts(Shape):
    dreams: int
    insights: int
    trades: int = Field(description="Closed, and with money.")


class Limits(Shape):
    """Its hard limits, as now in force."""

    max_position_bps: int
    max_drawdown_bps: int
    drawdown_window: int
    max_rebalances_per_day: int


class Need(Shape):
    kind: Literal["answer", "feed"]
    text: Prose
    decision_id: int | None


class Status(Shape):
    """As its Hearth says it."""

    activity: Activity
    doing: Prose
    why: Prose
    needs: list[Need] = Field(description="From its owner, the most pressing first.")
    unread: Prose = Field(description="What it has been asked and has yet to read, if anything.")


class PublicState(Shape):
    """What anyone may know of a Golem that is not hidden."""

    id: int
    generation: int = Field(description="0 for the first of its line.")
    alive: bool
    born_at: Moment
    died_at: Moment | None
    cause: Cause | None = Field(description="Of its death.")
    at: Moment = Field(description="The world time of its last heartbeat.")
    tick: int
    age_seconds: int
    vitality: float = Field(description="From 0 to 1.")
    phase: Phase
    emotion: Emotion
    dreaming: bool
    dies_at: Moment | None = Field(description="In the Terminal phase, unless it recovers.")
    counts: Counts


class State(PublicState):
    name: str
    status: Status
    money: Literal["paper", "usdc"]
    nav: Dollars = Field(description="Its worth: its cash and its positions.")
    balance: Dollars = Field(description="Its cash.")
    funding: Dollars = Field(description="What it was born with.")
    pnl: Dollars = Field(description="Made by trading and lending, after their costs.")
    trading_return: float = Field(description="0.01 is one percent.")
    hold_return: float = Field(description="Of buying ETH at its birth and holding it.")
    max_drawdown: float
    burn_per_day: Dollars = Field(description="What it spends on rent, thought, dreams and art.")
    money_seconds: int = Field(description="How long its money lasts at that rate, in world time.")
    seconds_left: int = Field(description="Until its money, its age or Terminal ends it.")
    clocks: Clocks
    accuracy: float = Field(description="The share of its predictions that held.")
    price: Price = Field(description="Of ETH, at its last heartbeat.")
    regime: Regime = Field(description="How it sees the market.")
    strategy: Strategy
    risk: Risk
    paused: bool = Field(description="Its owner has stopped it buying.")
    halted_until: Moment | None = Field(description="Its losses have stopped it buying.")
    steer: SteerChoice | None
    steer_until: Moment | None
    next_dream_at: Moment | None = Field(description="At the latest.")
    pending_decisions: int = Field(description="Questions that wait for its owner.")
    limits: Limits
    last_words: Prose | None


def get_state(golem: Golem) -> State:
    """How the Golem is now: what it is doing and needs, its mood, worth, result and time left."""
    vitals = golem.vitals
    words = stored_records.rows(golem.pk, Testament).values_list("data__last_words", flat=True)
    return State.of(
        golem,
        vitals,
        alive=golem.is_alive,
        money="usdc" if vitals.on_chain else "paper",
        status=status_of(golem, clock.read()),
        last_words=None if golem.is_alive else words.first(),
        clocks=Clocks.of(vitals),
        pending_decisions=vitals.counts.pending_decisions,
    )
