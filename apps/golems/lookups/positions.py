"""Where a Golem's money is, the trades and ranges that it has made, and why."""

from typing import Annotated

from pydantic import Field

from apps.golems import ranges, stored_records
from apps.golems.lookups.paging import USUAL, Cursor, Page, PageSize, older
from apps.golems.lookups.shapes import Dollars, Ether, Moment, Price, Prose, Shape
from apps.golems.mind.protocol import portfolio, records
from apps.golems.mind.protocol.terms import Method, RangeWidth, Venue
from apps.golems.models import Golem

InShadow = Annotated[
    bool, Field(description="List those that it followed without money, in place of the real ones.")
]


class Trade(Shape):
    """A buy of ETH and, once it is closed, its sale."""

    id: int
    shadow: bool = Field(description="It moved no money.")
    opened_at: Moment
    closed_at: Moment | None
    method: Method
    heuristic_id: int = Field(description="The Grimoire entry of the rule that made it.")
    reason: Prose
    stake: Dollars = Field(description="All that the buy took, costs included.")
    eth: Ether
    entry_price: Price
    stop_price: Price
    target_price: Price | None
    exit_price: Price | None
    exit_reason: Prose | None
    costs: Dollars = Field(description="Fees, slippage and gas.")
    pnl: Dollars | None = Field(description="After those costs. Null while it is open.")


class Range(Shape):
    """Liquidity in the ETH/USDC pool, between two prices."""

    id: int
    shadow: bool = Field(description="It moved no money.")
    opened_at: Moment
    closed_at: Moment | None
    width: RangeWidth
    lower: Price
    upper: Price
    entry_price: Price
    exit_price: Price | None
    exit_reason: Prose | None
    stake: Dollars
    fees: Dollars = Field(description="Earned.")
    costs: Dollars
    against_holding: Dollars = Field(description="Its result, less that of keeping the same coins.")


class Choice(Shape):
    """A decision to move money, or to pass."""

    id: int
    at: Moment
    act: portfolio.Act
    venue: Venue
    amount: Dollars
    text: Prose
    influences: list[Prose] = Field(description="The beliefs and warnings that bore on it.")
    without: Prose = Field(description="What it would have done with no forecast and no beliefs.")
    trade_id: int | None
    range_id: int | None


class Positions(Shape):
    """`cash`, `lent`, `in_eth` and `in_ranges` add up to `nav`."""

    at: Moment
    nav: Dollars
    cash: Dollars
    lent: Dollars
    in_eth: Dollars
    in_ranges: Dollars
    held: Dollars = Field(description="The part of `in_eth` that it holds apart from any trade.")
    price: Price = Field(description="Of ETH.")
    lending_rate: float | None = Field(description="A year. 0.05 is five percent.")
    open_trade: Trade | None
    open_range: Range | None


class TradePage(Page[Trade]):
    pass


class RangePage(Page[Range]):
    pass


class ChoicePage(Page[Choice]):
    pass


def get_positions(golem: Golem) -> Positions:
    """Where the Golem's money is now: in cash, lent, in ETH or in the pool, and what is open."""
    vitals, held = golem.vitals, golem.vitals.portfolio
    number = vitals.position.trade_id if vitals.position else None
    trade = stored_records.one(golem.pk, records.Trade, number)
    return Positions.of(
        vitals,
        held,
        cash=vitals.balance,
        in_eth=held.ether,
        lending_rate=held.rate,
        open_trade=trade and _trade(trade),
        open_range=held.open_range and _range(held.open_range),
    )


def list_trades(
    golem: Golem, shadow: InShadow = False, cursor: Cursor = None, limit: PageSize = USUAL
) -> TradePage:
    """The Golem's trades in ETH, newest first, with the reason for each and its result."""
    rows = older(stored_records.rows(golem.pk, records.Trade, shadow=shadow), cursor)[: limit + 1]
    return TradePage.first(limit, map(_trade, stored_records.shaped(records.Trade, rows)))


def list_ranges(
    golem: Golem, shadow: InShadow = False, cursor: Cursor = None, limit: PageSize = USUAL
) -> RangePage:
    """The ranges in which the Golem has provided liquidity, newest first."""
    rows = older(ranges.rows(golem, shadow=shadow), cursor)[: limit + 1]
    return RangePage.first(limit, map(_range, ranges.as_now(golem, rows)))


def list_choices(golem: Golem, cursor: Cursor = None, limit: PageSize = USUAL) -> ChoicePage:
    """Why the Golem moved money or passed, newest first, and what it would have done otherwise."""
    rows = older(stored_records.rows(golem.pk, portfolio.Choice), cursor)[: limit + 1]
    choices = (
        Choice.of(each, influences=[influence.text for influence in each.influences])
        for each in stored_records.shaped(portfolio.Choice, rows)
    )
    return ChoicePage.first(limit, choices)


def _trade(trade: records.Trade) -> Trade:
    costs = trade.fees + trade.slippage + trade.gas
    return Trade.of(trade, opened_at=trade.at, eth=trade.wei, costs=costs)


def _range(held: portfolio.Range) -> Range:
    return Range.of(held, opened_at=held.at)
