"""The table of a pool or rate file, as times and numbers under their headings."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.common.errors import Refusal
from apps.market.candles import iso
from apps.market.files.choices import Choices
from apps.market.files.headings import Heading, find_heading, words_of
from apps.market.files.numbers import BLANKS, find_decimal_mark, is_number, parse_number
from apps.market.files.rows import SUMMARY, Faults, read_times
from apps.market.files.table import Row, Table
from apps.market.files.time_columns import TimeColumns, find_time, written_cells
from apps.market.files.times import is_time

MOST_ROWS = 1_000_000


class Line(NamedTuple):
    time: int
    observed: int  # 0 unless the file says
    values: tuple[float, ...]
    place: str


class YieldTable:
    def __init__(self, table: Table, choices: Choices) -> None:
        self._table, self._choices = table, choices
        self._heading = find_heading(
            table, holding="rows", telling={"liquidity", "price", "close", "apr"}
        )

    @property
    def headings(self) -> list[str]:
        return [label[:30] for label in self._heading.labels[:20] if label]

    def lacks(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if _column(self._heading, name) is None]

    def lines(self, names: Sequence[str]) -> list[Line]:
        """With those columns' values, oldest first, one for each time."""
        heading, choices, faults = self._heading, self._choices, Faults()
        columns = [heading.find(name) for name in names]
        observed = _column(heading, "observed")
        taken = {*columns, observed, _column(heading, "block")}
        time = find_time(heading, {at for at in taken if at is not None}, choices)
        body = self._body(time, columns)
        figures = [[row.cells[at].removesuffix("%").rstrip() for at in columns] for row in body]
        mark = choices.decimal_mark or find_decimal_mark(
            (cell for cells in figures for cell in cells),
            point_is_decimal=self._table.point_is_decimal,
        )
        times = self._times(body, time, faults)
        dated = [] if observed is None else [r for r in body if not _is_blank(r.cells[observed])]
        seen = self._times(dated, TimeColumns((observed or 0,), zone=time.zone), faults)
        lines = []
        for row, cells in zip(body, figures, strict=True):
            values = [parse_number(cell, mark) for cell in cells]
            for name, cell, value in zip(names, cells, values, strict=True):
                if value is None:
                    faults.add(f"{self._place(row)}: its {name}, {cell[:40]!r}, is not a number")
            numbers = tuple(value or 0.0 for value in values)
            lines.append(
                Line(times[row.number], seen.get(row.number, 0), numbers, self._place(row))
            )
        faults.refuse_if_any()
        return _one_for_each_time(lines)

    def _body(self, time: TimeColumns, columns: list[int]) -> list[Row]:
        """Not notes, totals, repeated headings or times with no figures."""
        body = []
        for row in self._table.rows():
            row.cells.extend([""] * (self._heading.width - len(row.cells)))
            date, cells = row.cells[time.parts[0]], [row.cells[at] for at in columns]
            if row.number < self._heading.first_row or all(map(_is_blank, cells)):
                continue
            if not SUMMARY.search(date) and (any(map(is_number, cells)) or is_time(date)):
                body.append(row)
            if len(body) > MOST_ROWS:
                raise Refusal(f"it has over {MOST_ROWS:,} rows; cut it into shorter periods")
        return body

    def _times(self, rows: list[Row], time: TimeColumns, faults: Faults) -> dict[int, int]:
        """By row number."""
        cells = {at: [row.cells[at] for row in rows] for at in time.columns}
        found = read_times(written_cells(cells, time, self._choices), time, self._choices)
        times = {}
        for row, (seconds, fault) in zip(rows, found, strict=True):
            times[row.number] = round(seconds)
            if fault:
                faults.add(f"{self._place(row)}: {fault}")
        return times

    def _place(self, row: Row) -> str:
        return f"{self._table.unit} {row.number}"


def _column(heading: Heading, name: str) -> int | None:
    return heading.words.index(words) if (words := words_of(name)) in heading.words else None


def _is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


def _one_for_each_time(lines: list[Line]) -> list[Line]:
    kept: dict[int, Line] = {}
    faults = Faults()
    for line in sorted(lines, key=lambda line: line[:2]):
        first = kept.setdefault(line.time, line)
        if first.values != line.values:
            faults.add(f"{first.place} and {line.place} differ for {iso(line.time)}")
    faults.refuse_if_any()
    if len(kept) < 2:
        raise Refusal("it takes two rows or more")
    return list(kept.values())
