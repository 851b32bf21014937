"""Lending, ranges, the ETH that it holds, and what it finds worth paying for."""

from apps.events.schema import Link
from apps.golems.mind.protocol.events.base import Narrated, record_link
from apps.golems.mind.protocol.terms import Habit


class PortfolioNews(Narrated):
    marks_unread = ("vault",)

    def link(self, golem_id: int) -> Link | None:
        return Link("vault:index", (golem_id,))


class Lent(PortfolioNews):
    type = "portfolio.lent"

    amount: int  # negative for what it took back


class Rebalanced(PortfolioNews):
    type = "portfolio.rebalanced"

    amount: int  # of ETH bought, or negative for ETH sold


class RangeOpened(PortfolioNews):
    type = "portfolio.range_opened"
    urgency = "high"

    range_id: int

    def link(self, golem_id: int) -> Link | None:
        return record_link("vault:range", golem_id, self.range_id)


class RangeClosed(PortfolioNews):
    type = "portfolio.range_closed"
    urgency = "high"

    range_id: int
    fees: int
    against_holding: int

    def link(self, golem_id: int) -> Link | None:
        return record_link("vault:range", golem_id, self.range_id)


class OrderFailed(PortfolioNews):
    """On a chain, an order other than a swap did not go through."""

    type = "portfolio.order_failed"


class HabitChanged(Narrated):
    type = "portfolio.habit_changed"
    marks_unread = ("playbook",)

    habit: Habit
    curbed: bool

    def link(self, golem_id: int) -> Link | None:
        return Link("playbook:index", (golem_id,))
