"""Results as CSV."""

import csv
from io import StringIO

from apps.trials.backtests.results import Cell, Report, SweepReport, TriedRange


def trades_csv(report: Report) -> str:
    """Trades and ranges, oldest first. The last four columns are for ranges."""
    sheet = csv.DictWriter(text := StringIO(), ["kind", *TriedRange.model_fields])
    sheet.writeheader()
    for each in sorted([*report.trades, *report.ranges], key=lambda each: each.entry_time):
        kind = "range" if isinstance(each, TriedRange) else "trade"
        sheet.writerow({"kind": kind, **each.model_dump(mode="json")})
    return text.getvalue()


def cells_csv(report: SweepReport) -> str:
    """A row for each try of a sweep."""
    sheet = csv.writer(text := StringIO())
    figures = [name for name in Cell.model_fields if name != "values"]
    sheet.writerow([*(each.label for each in report.axes), *figures])
    sheet.writerows(
        [*cell.values, *(getattr(cell, name) for name in figures)] for cell in report.cells
    )
    return text.getvalue()
