"""What a Golem means to do with its money, apart from its timed trades. Times are ages."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.terms import Habit
from apps.golems.mind.trading.liquidity import Liquidity


@dataclass(slots=True)
class Lending:
    wanted: int = 0  # to lend, until the order is placed
    rests_until: int = 0
    # On paper: what was lent since the rate's last row, and the interest not yet posted.
    dollar_seconds: int = 0
    interest: float = 0.0


class Rebalance(NamedTuple):
    wei: int  # bought, or negative for sold
    price: float
    costs: int
    clock: int


@dataclass(slots=True)
class Holding:
    """ETH that it holds for the long run, in an amount that keeps its risk steady."""

    wei: int = 0
    shadow: bool = True
    wanted: int | None = None  # wei, until the swap is filled
    rests_until: int = 0
    last: Rebalance | None = None  # it is judged at the next


@dataclass(slots=True)
class HeldRange:
    record: Range
    until: int
    cues: tuple[str, ...]  # when it opened
    # A staked range buys its ETH, is opened and later closed, and sells the ETH that comes back.
    stage: Literal["buying", "opening", "open", "closing", "selling"]
    paper: Liquidity | None = None  # of one in shadow. The ledger has a staked one's.
    wei: int = 0  # its ETH that is in the wallet, before it opens and after it closes
    eth_move: float = 0.0  # what the ETH in it has made, minute by minute, in dollars
    heeding_id: int | None = None  # set on one that prices a bloodstain
    counts: bool = False  # as evidence about ranges, or about its rule
    rule_id: int | None = None  # the written rule that it follows
    closing: str = ""  # why that rule wants it closed
    owes_closing: bool = True  # whether one in shadow is charged for leaving
    rests_until: int = 0


@dataclass(slots=True)
class PortfolioState:
    lending: Lending = field(default_factory=Lending)
    holding: Holding = field(default_factory=Holding)
    range: HeldRange | None = None  # it stakes one at a time
    shadow_ranges: list[HeldRange] = field(default_factory=list)
    next_look: int = 0  # at its ranges
    next_range: int = 0  # chance to stake one
    # What each kind of staked act has lost against holding the same coins.
    losses: dict[Habit, int] = field(default_factory=dict)

    @property
    def held_wei(self) -> int:
        return 0 if self.holding.shadow else self.holding.wei

    def lose(self, habit: Habit, amount: int) -> None:
        self.losses[habit] = self.losses.get(habit, 0) + amount

    @property
    def lost_in_ranges(self) -> int:
        return self.losses.get("narrow_range", 0) + self.losses.get("wide_range", 0)
