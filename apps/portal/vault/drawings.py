"""The Vault's charts."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from django.urls import reverse

from apps.golems import luck, returns, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.portfolio import Choice, Range
from apps.golems.mind.protocol.records import Hour, Trade
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem
from apps.market import history
from apps.portal.layout.charts import Box, Chart, Line, Mark, chart, stacked

AROUND = 2 * HOUR
LONGEST_TRADE_DRAWN = 2 * DAY
# A longer range is drawn on hourly prices.
LONGEST_DRAWN_BY_CANDLE = 4 * DAY


class Hours(NamedTuple):
    """A life's hourly records, by column."""

    at: list[int]
    trading_return: list[float]
    price: list[float]
    lending_return: list[float]
    position: list[int]
    in_ranges: list[int]
    lent: list[int]
    nav: list[int]
    hold_return: list[float]
    forecast: list[float | None]

    @classmethod
    def of(cls, golem: Golem) -> Self:
        return cls(*stored_records.columns(golem.pk, Hour, *cls._fields))

    @property
    def began_without_sources(self) -> bool:
        """Release 0.1.0 made no forecasts, and did not tell ETH's move from skill."""
        return bool(self.forecast) and self.forecast[0] is None

    def margin_of_skill(self) -> int | None:
        points = map(returns.Point, *(getattr(self, name) for name in returns.Point._fields))
        hours = zip(points, self.nav, self.forecast, strict=True)
        return luck.margin_of_skill(
            [luck.Holding(point, nav) for point, nav, forecast in hours if forecast is not None]
        )


def worth(hours: Hours) -> Chart | None:
    line = Line("NAV", "amber", hours.nav)
    return chart("Net asset value", hours.at, [line], lambda nav: words.dollars(round(nav)))


def results(hours: Hours) -> Chart | None:
    lines = [
        Line("Its return", "bone", hours.trading_return),
        Line("Buy and hold", "dim", hours.hold_return),
    ]
    return chart("Return, beside buy and hold", hours.at, lines, words.signed)


def allocation(hours: Hours) -> Chart | None:
    placed = zip(hours.nav, hours.position, hours.in_ranges, hours.lent, strict=True)
    layers = [
        Line("ETH", "rose", hours.position),
        Line("Ranges", "dream", hours.in_ranges),
        Line("Lent", "amber", hours.lent),
        Line("Cash", "plain", [max(0, nav - sum(parts)) for nav, *parts in placed]),
    ]
    return stacked("Shares of its worth", hours.at, layers)


def market(
    golem: Golem,
    hours: Hours,
    trades: Iterable[Trade],
    ranges: Iterable[Range],
    holdings: Iterable[Choice],
) -> Chart | None:
    marks = [mark for trade in trades for mark in _marks(golem, trade)]
    # A choice records no price, so its dot goes on the line at the next hour.
    prices = [*hours.price, golem.vitals.price]
    marks += [
        Mark(each.at, prices[bisect_left(hours.at, each.at)], "amber", each.text)
        for each in holdings
    ]
    return chart(
        "The price of ETH, with its trades and ranges",
        hours.at,
        [Line("ETH", "dim", hours.price)],
        words.price,
        marks=marks,
        boxes=[_box(golem, each) for each in ranges],
    )


def around_trade(golem: Golem, trade: Trade) -> Chart | None:
    """The price from a little before the buy to a little after the sale, as far as it has come."""
    until = (trade.closed_at or golem.vitals.at) + AROUND
    times, prices = _candles(trade.at - AROUND, min(until, trade.at + LONGEST_TRADE_DRAWN))
    lines = [
        Line("ETH", "dim", prices),
        Line("Stop", "loss level", [trade.stop_price] * len(times)),
    ]
    if trade.target_price:
        lines.insert(1, Line("Target", "gain level", [trade.target_price] * len(times)))
    marks = [mark._replace(url="") for mark in _marks(golem, trade)]
    return chart("The price of ETH", times, lines, words.price, marks=marks)


def around_range(golem: Golem, shown: Range) -> Chart | None:
    after, until = shown.at - AROUND, (shown.closed_at or golem.vitals.at) + AROUND
    if until - after <= LONGEST_DRAWN_BY_CANDLE:
        times, prices = _candles(after, until)
    else:
        times, prices = stored_records.columns(
            golem.pk, Hour, "at", "price", at__range=(after, until)
        )
    line, box = Line("ETH", "dim", prices), _box(golem, shown)._replace(url="")
    return chart("The price of ETH, and the range", times, [line], words.price, boxes=[box])


def _candles(after: int, until: int) -> tuple[Sequence[int], Sequence[float]]:
    candles = history.between(after, until)
    return [candle.closes_at for candle in candles], [candle.close for candle in candles]


def _box(golem: Golem, shown: Range) -> Box:
    side = "better" if shown.against_holding > 0 else "worse"
    title = (
        f"Range {shown.id}: {words.dollars(shown.fees)} in fees, and"
        f" {words.dollars(shown.against_holding)} {side} than holding"
    )
    url = reverse("vault:range", args=[golem.pk, shown.id])
    until = shown.closed_at or golem.vitals.at
    return Box(shown.at, until, shown.lower, shown.upper, "dream", title, url)


def _marks(golem: Golem, trade: Trade) -> list[Mark]:
    url = reverse("vault:trade", args=[golem.pk, trade.id])
    bought = f"Bought at {words.price(trade.entry_price)}"
    marks = [Mark(trade.at, trade.entry_price, "bone", bought, url)]
    if trade.closed_at and trade.exit_price and trade.pnl is not None:
        sold = f"Sold at {words.price(trade.exit_price)}, and {words.made(trade.pnl)}"
        tone = "gain" if trade.pnl > 0 else "loss"
        marks.append(Mark(trade.closed_at, trade.exit_price, tone, sold, url))
    return marks
