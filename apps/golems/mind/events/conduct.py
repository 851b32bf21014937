"""Trades, the PolicyCage and the owner's hand."""

from typing import Literal

from apps.golems.mind.events.base import Told
from apps.golems.mind.terms import SteerChoice


class TradeNews(Told):
    trade_id: int
    heuristic_id: int
    price: float
    pnl: int | None  # None for a buy


class Swapped(TradeNews):
    type = "trading.swap_executed"

    side: Literal["buy", "sell"]
    permit_id: int


class SwapFailed(Told):
    type = "trading.swap_failed"

    side: Literal["buy", "sell"]
    trade_id: int | None


class PurseMoved(Told):
    type = "purse.moved"


class ShadowClosed(TradeNews):
    type = "trading.shadow_closed"


class WarningHeeded(Told):
    type = "trading.warning_heeded"

    entry_id: int
    trade_id: int


class TradingHalted(Told):
    type = "trading.halted"

    drawdown: float


class PermitBlocked(Told):
    type = "permit.blocked"

    action: str


class ApprovalRequested(Told):
    type = "permit.approval_requested"

    decision_id: int


class ApprovalSettled(Told):
    type = "permit.approval_settled"

    decision_id: int
    status: str


class LimitsChanged(Told):
    type = "permit.limits_changed"


class Fed(Told):
    type = "owner.fed"

    amount: int
    by_owner: bool


class Steered(Told):
    type = "owner.steered"

    choice: SteerChoice
    agrees: bool


class SteerEnded(Told):
    type = "owner.steer_ended"

    choice: SteerChoice
    pnl: int
    thinking: int


class Paused(Told):
    type = "owner.paused"

    paused: bool


class Reconfigured(Told):
    type = "owner.reconfigured"
