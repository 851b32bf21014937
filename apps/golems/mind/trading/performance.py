"""How its money has done, and how much of that is only ETH's own move."""

from dataclasses import dataclass, field
from math import expm1, sqrt

from apps.golems.mind.protocol.money import TRADING_COSTS
from apps.golems.mind.protocol.portfolio import Sources
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.mind.trading.ledger import Ledger

_LONGEST_WINDOW_HOURS = 168
_CURVE_POINTS = 64


@dataclass(slots=True)
class Performance:
    """A time-weighted index of trading alone: neither rent nor feeding moves it."""

    first_price: float
    nav: int
    pnl: int = 0
    index: float = 1.0
    peak: float = 1.0
    max_drawdown: float = 0.0
    hourly_peaks: list[float] = field(default_factory=lambda: [1.0])
    hours: int = 0
    hour_began: float = 1.0
    sum_of_returns: float = 0.0
    sum_of_squares: float = 0.0
    # The whole life's index in a bounded number of points, `stride` hours apart.
    curve: list[float] = field(default_factory=lambda: [1.0])
    stride: int = 1
    interest: int = 0  # by the last hour's end
    lending_index: float = 1.0
    # Its share in ETH, summed over the seconds counted, and what being all in ETH would have made.
    ether_share: float = 0.0
    seconds: int = 0
    all_in: float = 0.0
    eth_return: float = 0.0  # the sum of its moves over those seconds, with gaps left out
    earlier_moves: int = 0  # what prices made it before it counted those

    def expose(self, purse: Ledger, before: float, price: float, move: float, seconds: int) -> None:
        """It held what is in `purse` while the price went from `before` to `price`."""
        self.seconds += seconds
        self.eth_return += expm1(move)
        if self.nav > 0 and before:
            self.all_in += self.nav * (price / before - 1)
            if purse.wei or purse.ranges:
                self.ether_share += seconds * purse.in_ether(before) / self.nav

    @property
    def drift(self) -> float:
        """What ETH has made in a second of its life, on average."""
        return self.eth_return / max(self.seconds, DAY)

    def sources(self, purse: Ledger, price: float) -> Sources:
        interest, costs = -purse.balance("interest"), purse.total(TRADING_COSTS)
        fees = sum(each.fees(price) for each in purse.ranges.values()) - purse.balance("pool_fees")
        move = self.earlier_moves + round(self.all_in * self.ether_share / max(self.seconds, 1))
        skill = purse.pnl(price) - interest - fees - move + costs
        return Sources(interest=interest, pool_fees=fees, eth_move=move, skill=skill, costs=costs)

    def mark(self, purse: Ledger, price: float) -> float:
        """Mark to market, and return the gain since the last mark as a share of its worth."""
        nav = purse.nav(price)
        pnl = purse.pnl_at(nav)
        gain = (pnl - self.pnl) / self.nav if self.nav > 0 else 0.0
        self.first_price = self.first_price or price
        self.pnl, self.nav = pnl, nav
        if gain:
            self.index *= max(1 + gain, 1e-9)
            self.peak = max(self.peak, self.index)
            self.hourly_peaks[-1] = max(self.hourly_peaks[-1], self.index)
            self.max_drawdown = max(self.max_drawdown, 1 - self.index / self.peak)
        return gain

    def close_hour(self, purse: Ledger) -> None:
        interest = -purse.balance("interest")
        lending = (interest - self.interest) / self.nav if self.nav > 0 else 0.0
        self.interest, self.lending_index = interest, self.lending_index * (1 + lending)
        # Interest has no swings, and would make any Sharpe ratio look splendid.
        change = self.index / self.hour_began - 1 - lending
        self.hours += 1
        self.hour_began = self.index
        self.sum_of_returns += change
        self.sum_of_squares += change * change
        self.hourly_peaks = [*self.hourly_peaks[1 - _LONGEST_WINDOW_HOURS :], self.index]
        if self.hours % self.stride == 0:
            self.curve.append(round(self.index, 6))
            if len(self.curve) > _CURVE_POINTS:
                self.curve, self.stride = self.curve[::2], self.stride * 2

    def drawdown(self, window_seconds: int) -> float:
        return 1 - self.index / max(self.hourly_peaks[-1 - window_seconds // HOUR :])

    def hold_return(self, price: float) -> float:
        return price / self.first_price - 1 if self.first_price else 0.0

    @property
    def sharpe(self) -> float | None:
        if self.hours < 24 or not (self.ether_share or self.earlier_moves):
            return None
        mean = self.sum_of_returns / self.hours
        variance = self.sum_of_squares / self.hours - mean * mean
        return round(mean / sqrt(variance) * sqrt(365 * 24), 3) if variance > 1e-18 else None
