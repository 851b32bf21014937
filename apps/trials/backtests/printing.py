"""Results as text for a terminal."""

from itertools import groupby

from apps.golems.mind.protocol.language import Number, numbers
from apps.trials.backtests.results import Performance, Report, SweepReport, Tested

_ROW = "{:<9}{:>9}{:>12}{:>10}{:>11}{:>10}  {}"


def numbers_text(found: list[Number]) -> str:
    lines = [f"{place:>2}  {each.field}: {each.label}" for place, each in enumerate(found, start=1)]
    return "\n".join(lines) or "The rule has no numbers."


def report_text(report: Report) -> str:
    sides = {"The rule": report, "Holding": report.holding, "Lending": report.lending}
    lines = [
        *_heading(report),
        _ROW.format("", "return", "equity", "drawdown", "fees", "exposure", "Sharpe (95%)"),
        *(_row(name, side) for name, side in sides.items() if side),
        "",
        f"Trades: {report.trade_count:,}, of which {report.wins:,} won.",
    ]
    if report.rule.lend:
        lines.append(f"Interest: ${report.interest:,.2f}.")
    if report.rule.open_range:
        side = "behind" if report.pool_against_holding < 0 else "ahead of"
        lines.append(
            f"Ranges: {report.range_count:,}. They earned ${report.pool_fees:,.2f} in fees, and"
            f" ended ${abs(report.pool_against_holding):,.2f} {side} holding the same coins."
        )
    return "\n".join([*lines, report.luck.sentence, *report.notes])


def sweep_text(report: SweepReport) -> str:
    known = numbers(report.rule)
    *down, across = report.axes
    lines = [
        *_heading(report),
        f"Returns until {report.splits_at:%Y-%m-%d}. Across: {across.label}."
        + "".join(f" Down: {each.label}." for each in down),
        " " * 9 + "".join(f"{known[across.place].show(value):>9}" for value in across.values),
    ]
    for values, cells in groupby(report.cells, key=lambda cell: cell.values[:-1]):
        name = known[down[0].place].show(values[0]) if down else ""
        returns = ("-" if cell.earlier is None else f"{cell.earlier:+z.1%}" for cell in cells)
        lines.append("".join(f"{each:>9}" for each in (name, *returns)))
    picked = [f"Picked: {report.pick.rule.canonical()}"] if report.pick else []
    return "\n".join([*lines, "", *picked, *report.sentences, *report.notes])


def _heading(report: Tested) -> list[str]:
    span = f"{report.starts_at:%Y-%m-%d %H:%M} to {report.ends_at:%Y-%m-%d %H:%M} UTC"
    return [*report.reading, f"{span}, with ${report.funding:,.0f} of paper money.", ""]


def _row(name: str, side: Performance) -> str:
    ratio = side.sharpe
    return _ROW.format(
        name,
        f"{side.total_return:+z.1%}",
        f"${side.final_equity:,.2f}",
        f"{side.max_drawdown:.1%}",
        f"${side.fees:,.2f}",
        f"{side.exposure:.0%}",
        f"{ratio.value:.2f} ({ratio.low:.2f} to {ratio.high:.2f})" if ratio else "-",
    )
