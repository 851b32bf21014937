"""Taking one ticker from a file that holds several."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace

from apps.common.errors import Refusal
from apps.market.candles import DOLLARS
from apps.market.files.headings import Heading
from apps.market.files.numbers import is_number
from apps.market.files.table import Row, Table
from apps.market.files.times import is_time

_ETH = re.compile(
    rf"(?<![A-Z])[XWT]?ETH(?:ER|EREUM)?(?:[\W_]*Z?(?:{'|'.join(DOLLARS)})(?![A-Z])|[\W\d_]*$)"
)
_TICKER = re.compile(r"(?!TRUE$|FALSE$|NULL$)[A-Z]{3}[A-Z\d/:._-]*")
_TICKER_WORDS = (
    "symbol", "sym", "ticker", "tic", "pair", "product", "instrument", "inst", "s", "asset", "coin",
    "token", "base", "slug", "market", "name", "code", "id", "currency", "quote",
)  # fmt: skip
_MOST_NAMED = 8


def is_eth(name: str) -> bool:
    """ETH alone, or in dollars."""
    found = _ETH.search(name.upper())
    # In BTC/ETH it is only the unit.
    return found is not None and not re.search(r"[A-Z]/$", name.upper()[: found.start()])


def choose(names: Collection[str], wanted: str, flag: str = "--ticker") -> str:
    """The one that is wanted or, if none is, the only one that is ETH."""
    if wanted:
        fitting = [name for name in names if _letters(name) == _letters(wanted)]
        fitting = fitting or [name for name in names if _letters(wanted) in _letters(name)]
    else:
        fitting = [name for name in names if is_eth(name)]
    if len(fitting) == 1:
        return fitting[0]
    listed = [repr(name[:60]) for name in (fitting or names)]
    more = f" and {len(listed) - _MOST_NAMED} more" if len(listed) > _MOST_NAMED else ""
    raise Refusal(f"it holds {', '.join(listed[:_MOST_NAMED])}{more}; choose one with {flag}")


def rows_of_one_ticker(table: Table, heading: Heading, wanted: str) -> Table:
    """For a table in which a column says what each row is the price of."""
    for at in _ticker_columns(heading):
        names = {_letters(name): name for name, _ in _named_rows(table, heading, at) if name}
        if len(names) > 1:
            return _narrowed(table, heading, at, choose(names.values(), wanted))
        if names and not table.ticker:
            table = replace(table, ticker=names.popitem()[1])
    return table


def _narrowed(table: Table, heading: Heading, at: int, ticker: str) -> Table:
    def rows() -> Iterator[Row]:
        named = _named_rows(table, heading, at)
        return (row for name, row in named if not name or _letters(name) == _letters(ticker))

    return replace(table, rows=rows, ticker=ticker)


def _named_rows(table: Table, heading: Heading, at: int) -> Iterator[tuple[str, Row]]:
    name = ""
    for row in table.rows():
        is_candle = row.number >= heading.first_row and len(row.cells) == heading.width
        if is_candle and row.cells[at] != name and sum(map(is_number, row.cells)):
            name = row.cells[at] or name  # a spreadsheet writes a merged cell only once
        yield name, row


def _ticker_columns(heading: Heading) -> list[int]:
    cells = heading.body[0].cells
    texts = [at for at, cell in enumerate(cells) if cell and not (is_number(cell) or is_time(cell))]
    named = [at for word in _TICKER_WORDS for at in texts if word in heading.words[at]]
    # An id that no two rows share names the row.
    named = [at for at in named if "id" not in heading.words[at] or _repeats(heading, at)]
    unnamed = [at for at in texts if not heading.words[at] and _TICKER.fullmatch(cells[at])]
    return list(dict.fromkeys([*named, *unnamed]))


def _repeats(heading: Heading, at: int) -> bool:
    return len(set(heading.cells(at))) < len(heading.body)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).upper()
