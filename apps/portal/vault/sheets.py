"""The Vault's CSV files. Times are UTC, and money is in dollars to the micro-USD."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from apps.golems import ranges, statement, stored_records
from apps.golems.mind.protocol.portfolio import Choice
from apps.golems.mind.protocol.records import Hour, Trade
from apps.golems.mind.protocol.terms import ETHER
from apps.golems.models import Golem
from apps.market.candles import iso


def _usd(amount: int) -> str:
    return f"{Decimal(amount).scaleb(-6):f}"


def _ether(wei: int) -> str:
    return f"{Decimal(wei) / ETHER:f}"


def _text(text: str) -> str:
    """It can quote a title that someone typed, and a spreadsheet would run that as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _flag(value: bool) -> str:
    return str(value).lower()


def _influences(influences: Iterable[Any]) -> str:
    return _text(" ".join(each.text for each in influences))


class Column(NamedTuple):
    heading: str
    write: Callable[[Any], str] = str
    field: str = ""  # where it is not the heading, less any `_usd`

    def cell(self, row: object) -> str:
        value = getattr(row, self.field or self.heading.removesuffix("_usd"))
        return "" if value is None else self.write(value)


class Sheet(NamedTuple):
    read: Callable[[Golem], Iterable[object]]  # oldest first
    columns: tuple[Column, ...]

    def rows(self, golem: Golem) -> Iterator[list[str]]:
        yield [column.heading for column in self.columns]
        for row in self.read(golem):
            yield [column.cell(row) for column in self.columns]


def _records(shape: type[Trade | Choice | Hour]) -> Callable[[Golem], Iterable[object]]:
    return lambda golem: reversed(stored_records.newest(golem.pk, shape))


def _money(*names: str) -> Iterator[Column]:
    return (Column(f"{name}_usd", _usd) for name in names)


_TIME = Column("time", iso, "at")
_OPENING = (
    Column("id"),
    Column("shadow", _flag),
    Column("opened", iso, "at"),
    Column("closed", iso, "closed_at"),
    Column("entry_price"),
    Column("exit_price"),
)
SHEETS = {
    "ledger": Sheet(
        statement.ledger,
        (
            _TIME,
            Column("tick"),
            Column("from", field="source"),
            Column("to", field="target"),
            Column("usd", _usd, "amount"),
            Column("trade", field="trade_id"),
            Column("memo", _text),
        ),
    ),
    "trades": Sheet(
        _records(Trade),
        (
            *_OPENING,
            Column("method", _text),
            Column("eth", _ether, "wei"),
            *_money("stake", "fees", "slippage", "gas", "pnl", "edge"),
            Column("reason", _text),
            Column("exit_reason", _text),
        ),
    ),
    "ranges": Sheet(
        lambda golem: reversed(ranges.as_now(golem, ranges.rows(golem))),
        (
            *_OPENING,
            *map(Column, ("width", "lower", "upper")),
            *_money("stake", "fees", "divergence", "costs", "against_holding"),
            Column("exit_reason", _text),
        ),
    ),
    "choices": Sheet(
        _records(Choice),
        (
            Column("id"),
            _TIME,
            *map(Column, ("act", "venue")),
            *_money("amount"),
            Column("forecast_volatility", field="forecast"),
            Column("usual_volatility", field="usual"),
            Column("changed", _flag),
            Column("trade", field="trade_id"),
            Column("range", field="range_id"),
            Column("text", _text),
            Column("influences", _influences),
            Column("without", _text),
        ),
    ),
    "hours": Sheet(
        _records(Hour),
        (
            _TIME,
            Column("price"),
            *_money("nav", "lent"),
            Column("eth_usd", _usd, "position"),
            *_money("in_ranges", "mistakes"),
            Column("return", field="trading_return"),
            *map(Column, ("lending_return", "hold_return")),
            Column("forecast_volatility", field="forecast"),
        ),
    ),
}
