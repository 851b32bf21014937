"""Trades, the PolicyCage and the owner's hand."""

from typing import Literal

from apps.events.schema import Link
from apps.golems.mind.protocol.events.base import Narrated, record_link
from apps.golems.mind.protocol.terms import SteerChoice


class TradeNews(Narrated):
    trade_id: int
    heuristic_id: int
    price: float
    pnl: int | None  # None for a buy

    def link(self, golem_id: int) -> Link | None:
        return record_link("vault:trade", golem_id, self.trade_id)


class Swapped(TradeNews):
    type = "trading.swap_executed"
    urgency = "high"
    marks_unread = ("playbook", "vault")

    side: Literal["buy", "sell"]
    permit_id: int


class SwapFailed(Narrated):
    type = "trading.swap_failed"
    marks_unread = ("vault",)

    side: Literal["buy", "sell"]
    trade_id: int | None

    def link(self, golem_id: int) -> Link | None:
        return record_link("vault:trade", golem_id, self.trade_id)


class PurseMoved(Narrated):
    type = "purse.moved"
    marks_unread = ("vault",)


class ShadowClosed(TradeNews):
    type = "trading.shadow_closed"
    urgency = "minor"
    marks_unread = ("playbook",)


class WarningHeeded(Narrated):
    type = "trading.warning_heeded"

    entry_id: int
    trade_id: int

    def link(self, golem_id: int) -> Link | None:
        return record_link("vault:trade", golem_id, self.trade_id)


class TradingHalted(Narrated):
    type = "trading.halted"
    urgency = "critical"
    tone = "grave"
    marks_unread = ("vault",)

    drawdown: float


class PermitBlocked(Narrated):
    type = "permit.blocked"
    urgency = "minor"

    action: str


class ApprovalRequested(Narrated):
    type = "permit.approval_requested"
    urgency = "high"
    tone = "gold"

    decision_id: int

    def link(self, golem_id: int) -> Link | None:
        return Link("decisions:index")


class ApprovalSettled(Narrated):
    type = "permit.approval_settled"

    decision_id: int
    status: str

    def link(self, golem_id: int) -> Link | None:
        return Link("decisions:index")


class LimitsChanged(Narrated):
    type = "permit.limits_changed"
    marks_unread = ("golem_settings",)


class Fed(Narrated):
    type = "owner.fed"
    marks_unread = ("talk", "vault")

    amount: int
    by_owner: bool


class Steered(Narrated):
    type = "owner.steered"
    marks_unread = ("talk",)

    choice: SteerChoice
    agrees: bool


class SteerEnded(Narrated):
    type = "owner.steer_ended"

    choice: SteerChoice
    pnl: int
    thinking: int


class Paused(Narrated):
    type = "owner.paused"
    marks_unread = ("talk",)

    paused: bool


class Reconfigured(Narrated):
    type = "owner.reconfigured"
