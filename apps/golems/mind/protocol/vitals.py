"""A Golem at a glance. Times are Unix seconds and money is micro-USD."""

from pydantic import Field

from apps.golems.mind.protocol.config import SafetyConfig
from apps.golems.mind.protocol.portfolio import ForecastRecord, Portfolio
from apps.golems.mind.protocol.records import PlaybookLine
from apps.golems.mind.protocol.terms import (
    Account,
    Category,
    Cause,
    DreamStage,
    Emotion,
    Method,
    Pad,
    Phase,
    Regime,
    Risk,
    Shape,
    SteerChoice,
    Strategy,
)


class Position(Shape):
    trade_id: int
    method: Method
    wei: int
    value: int
    stake: int
    entry_price: float
    stop_price: float
    target_price: float | None


class SteerEffect(Shape):
    """What has come of the steer in force, since it began."""

    seconds: int
    trades: int
    pnl: int
    thinking: int
    usual_thinking: int | None  # for as long, at the rate of its life before; None if under an hour


class Counts(Shape):
    predictions: int
    tiers: tuple[int, int, int]
    entries: int  # ever held, burned and inherited included
    insights: int  # its own
    dreams: int
    hypotheses: int
    validated: int
    shadow_trades: int  # closed, as are the next two
    trades: int
    wins: int
    pending_decisions: int
    ranges: int = 0  # opened with a stake
    shadow_ranges: int = 0  # closed


class Vitals(Shape):
    alive: bool
    cause: Cause | None
    at: int
    tick: int
    due_at: int
    age_seconds: int  # lived: gaps in the prices do not count
    generation: int

    vitality: float
    economic: float
    epistemic: float
    stochastic: float
    survival: float  # the chance of having outlived every roll so far
    hazard_per_day: float
    senescent: bool
    weaker_clock: Cause = "economic"  # or epistemic: the one that takes more from its vitality
    phase: Phase
    dies_at: int | None  # in Terminal, unless rescued

    emotion: Emotion
    pad: Pad
    regime: Regime
    price: float
    cues: tuple[str, ...]
    tier: int
    surprise: float
    threshold: float
    dreaming: bool
    dream_stage: DreamStage | None
    next_dream_at: int | None  # at the latest

    on_chain: bool = False  # or else its money is paper
    funding: int
    balance: int  # cash that it can spend
    reserve: int
    nav: int  # its balance and its portfolio
    position: Position | None  # its open trade
    portfolio: Portfolio = Portfolio()
    volatility: ForecastRecord | None = None
    burn_per_day: int
    seconds_left: int  # until the money, the Hayflick limit or Terminal runs out
    # A trial that release 0.1.0 finished has none of the next four.
    money_seconds: int = 0  # until the money alone does
    earned: int = 0  # by trading and art, less all that it has spent. No gift is part of it.
    accounts: dict[Account, int] = Field(default_factory=dict)  # every balance; they sum to zero
    unposted: dict[Account, int] = Field(default_factory=dict)  # of those, what the ledger lacks
    costs: dict[str, int]  # so far, by ledger account
    pnl: int  # of all its venues, open positions included
    trading_return: float
    hold_return: float
    max_drawdown: float
    sharpe: float | None  # over lending. Show it with `sharpe_margin`.

    accuracy: float
    accuracy_trend: int
    coverage: float | None
    category_accuracy: dict[Category, float]

    strategy: Strategy
    risk: Risk
    playbook: tuple[PlaybookLine, ...]
    steer: SteerChoice | None
    steer_until: int | None
    steer_effect: SteerEffect | None = None
    paused: bool
    halted_until: int | None
    limits: SafetyConfig  # in force: a looser setting waits its delay
    spent_today: int  # against the daily cap, acts in flight included
    next_press_at: int  # a `Press` before this is turned down
    milestones: tuple[str, ...]
    counts: Counts
