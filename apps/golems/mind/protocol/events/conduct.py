"""Trades, the PolicyCage and the owner's hand."""

from typing import Literal

from apps.golems.mind.protocol.events.base import Narrated
from apps.golems.mind.protocol.terms import SteerChoice


class TradeNews(Narrated):
    trade_id: int
    heuristic_id: int
    price: float
    pnl: int | None  # None for a buy


class Swapped(TradeNews):
    type = "trading.swap_executed"

    side: Literal["buy", "sell"]
    permit_id: int


class SwapFailed(Narrated):
    type = "trading.swap_failed"

    side: Literal["buy", "sell"]
    trade_id: int | None


class PurseMoved(Narrated):
    type = "purse.moved"


class ShadowClosed(TradeNews):
    type = "trading.shadow_closed"


class WarningHeeded(Narrated):
    type = "trading.warning_heeded"

    entry_id: int
    trade_id: int


class TradingHalted(Narrated):
    type = "trading.halted"

    drawdown: float


class PermitBlocked(Narrated):
    type = "permit.blocked"

    action: str


class ApprovalRequested(Narrated):
    type = "permit.approval_requested"

    decision_id: int


class ApprovalSettled(Narrated):
    type = "permit.approval_settled"

    decision_id: int
    status: str


class LimitsChanged(Narrated):
    type = "permit.limits_changed"


class Fed(Narrated):
    type = "owner.fed"

    amount: int
    by_owner: bool


class Steered(Narrated):
    type = "owner.steered"

    choice: SteerChoice
    agrees: bool


class SteerEnded(Narrated):
    type = "owner.steer_ended"

    choice: SteerChoice
    pnl: int
    thinking: int


class Paused(Narrated):
    type = "owner.paused"

    paused: bool


class Reconfigured(Narrated):
    type = "owner.reconfigured"
