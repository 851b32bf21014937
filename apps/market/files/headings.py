"""Where a table's candles begin, and what is written above each column."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from apps.common.errors import Refusal
from apps.market.files.numbers import is_number
from apps.market.files.table import Row, Table
from apps.market.files.times import is_time

PRICE_WORDS = {
    "open": {"open", "opening", "o", "first"},
    "high": {"high", "highest", "h", "max"},
    "low": {"low", "lowest", "l", "min"},
    "close": {"close", "closing", "c", "last"},
}
_HEADING_WORDS = {"price", "prices"}.union(*PRICE_WORDS.values())
_GLUED = re.compile(
    r"(open|high|low|close|adj|unix|start|begin|end|local)(time|price|close|date)"
    r"|(time|price|date)(open|high|low|close|start|end|usd|utc)"
    r"|(tick|base|quote|real|total)(vol)|(market|mkt|\bm)(cap)"
)


@dataclass(frozen=True)
class Heading:
    first_row: int
    labels: list[str]  # empty ones if the table has no heading
    body: list[Row]  # a sample of the candles
    titles: str  # all else above them

    @property
    def width(self) -> int:
        return len(self.labels)

    @cached_property
    def words(self) -> list[list[str]]:
        return [words_of(label) for label in self.labels]

    def cells(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.body]

    def name(self, at: int) -> str:
        return self.labels[at][:60] if self.words[at] else f"column {at + 1}"

    def find(self, wanted: str) -> int:
        """A column, by its heading or its number from 1."""
        if wanted.isdecimal() and 0 < int(wanted[:9]) <= self.width:
            return int(wanted) - 1
        found = [at for at, words in enumerate(self.words) if words and words == words_of(wanted)]
        if len(found) != 1:
            known = ", ".join(
                f"{at + 1} {label[:30]}".strip() for at, label in enumerate(self.labels[:20])
            )
            raise Refusal(f"no one column is headed {wanted!r}; its columns are {known}")
        return found[0]


def words_of(label: str) -> list[str]:
    """With "4a." of "4a. close" left out, and "24h" kept whole."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"^\d+[a-z]?\. ", "", label)).lower()
    spaced = _GLUED.sub(lambda found: " ".join(filter(None, found.groups())), spaced)
    return re.findall(r"\d*[^\W\d_]+|%", spaced)


def find_heading(
    table: Table, holding: str = "candles", telling: Set[str] = _HEADING_WORDS
) -> Heading:
    """The heading is the nearest row above the figures with a `telling` word, if one has any."""
    sample = table.sample()
    start = next((at for at, row in enumerate(sample) if _holds_a_candle(row)), None)
    if start is None:
        raise Refusal(_why_no_candles(sample, table.unit, holding))
    width, above = len(sample[start].cells), sample[:start]
    body = [row for row in sample[start:] if len(row.cells) == width and _holds_a_candle(row)]
    worded = [row for row in reversed(above) if not _is_figures(row)]
    row = next((each for each in worded if _has_one_of(telling, each)), None)
    row = row or next((each for each in worded[:1] if _covers(each, width)), None)
    titles = " ".join(cell for each in above if each is not row for cell in each.cells)
    if row is None:
        # A row of figures above the first candle is a damaged candle, and no title.
        first = next(each for each in sample if each is body[0] or _is_figures(each))
        return Heading(first.number, [""] * width, body, titles)
    others = [each for each in worded if each is not row]
    labels = _labels(row, others, width)
    if len(labels) > width:  # its first candles leave their last cells out
        body = [Row(each.number, _padded(each.cells, len(labels))) for each in body]
    return Heading(row.number + 1, labels, body, titles)


def _labels(row: Row, others: list[Row], width: int) -> list[str]:
    """Where a heading repeats, another row of the heading tells its columns apart."""
    own = _padded(row.cells, width)
    if len(set(own[1:width]) - {""}) < width - 1:
        for other in others:
            theirs = _padded(other.cells, len(own))
            if len(set(theirs[1:]) - {""}) > 1:
                pairs = zip(_filled(own[1:]), _filled(theirs[1:]), strict=False)
                return [own[0], *(" ".join(pair).strip() for pair in pairs)]
    return own


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _filled(cells: list[str]) -> list[str]:
    """A spreadsheet writes a merged cell only once."""
    last = ""
    return [last := cell or last for cell in cells]


def _has_one_of(telling: Set[str], row: Row) -> bool:
    words = [words_of(cell) for cell in row.cells]
    return sum(map(bool, words)) > 1 and not all(map(telling.isdisjoint, words))


def _covers(row: Row, width: int) -> bool:
    return len(row.cells) == width and all(map(words_of, row.cells[1:]))


def _holds_a_candle(row: Row) -> bool:
    figures = [cell for cell in row.cells if any(map(str.isdigit, cell))]
    return len(figures) > 1 and any(map(is_number, figures)) and any(map(is_time, figures))


def _is_figures(row: Row) -> bool:
    figures = [cell for cell in row.cells if is_number(cell)]
    return len(figures) > 3 and figures != [str(place) for place in range(len(figures))]


def _why_no_candles(sample: list[Row], unit: str, holding: str) -> str:
    for row in sample:
        if sum(map(is_number, row.cells)) > 1:
            return (
                f"{unit} {row.number} has no date that can be read: {', '.join(row.cells)[:80]!r};"
                " write times as 2024-12-31 23:59, or as Unix time with all its digits"
            )
    return f"it holds no {holding}: no row has both a time and a number"
