"""The charts of a preview, a backtest and a sweep."""

from collections import Counter
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.language import RuleError, numbers
from apps.market.candles import iso
from apps.portal.layout.charts import Chart, Line, Mark, chart
from apps.portal.rules.forms import editor_url
from apps.trials.backtests import sweeps
from apps.trials.backtests.preview import Preview
from apps.trials.backtests.results import Cell, Luck, Report, SweepReport

_ACTS = {
    "buy": ("buy", "gain"),
    "sell": ("sale", "bone"),
    "open_range": ("range opened", "dream"),
    "close_range": ("range closed", "amber"),
    "lend": ("loan", "lent"),
    "withdraw": ("loan recalled", "recalled"),
}
_SHADES = 4
_HISTOGRAM_WIDTH, _HISTOGRAM_HEIGHT = 1000, 300


def preview_chart(preview: Preview) -> Chart | None:
    marks = [
        Mark(act.at, act.price, tone, f"{words.capital(noun)}, {iso(act.at)}")
        for act in preview.acts
        for noun, tone in [_ACTS[act.name]]
    ]
    line = Line("ETH", "dim", preview.prices)
    return chart("Where it would have acted", preview.times, [line], words.price, marks=marks)


def preview_key(preview: Preview) -> list[tuple[str, str]]:
    """Each kind of mark's tone, and how many there are."""
    key = []
    for name, count in Counter(act.name for act in preview.acts).items():
        noun, tone = _ACTS[name]
        first, _, rest = noun.partition(" ")
        key.append((tone, f"{words.count(count, first)} {rest}".strip()))
    return key


def equity_charts(report: Report) -> list[Chart]:
    points = report.equity
    times = [int(point.time.timestamp()) for point in points]
    lines = [
        Line("The rule", "bone", [point.equity for point in points]),
        Line("Holding", "dream", [point.holding for point in points]),
    ]
    if report.lending:
        lines.append(Line("Lending", "amber", [point.lending or 0 for point in points]))
    falls = Line("Drawdown", "rose", [-point.drawdown for point in points])
    charts = (
        chart("Equity", times, lines, words.price),
        chart("The rule's drawdown", times, [falls], lambda share: f"{abs(share):.0%}"),
    )
    return list(filter(None, charts))


class Histogram(NamedTuple):
    bars: str  # SVG paths
    marker: str
    ends: tuple[float, float]


def histogram(luck: Luck) -> Histogram | None:
    if not luck.histogram or luck.place is None:
        return None
    tallest, width = max(each.traders for each in luck.histogram), _HISTOGRAM_WIDTH
    bars = "".join(
        f"M{width * (index + 0.5) / len(luck.histogram):.0f} {_HISTOGRAM_HEIGHT}"
        f"v-{_HISTOGRAM_HEIGHT * each.traders / tallest:.0f}"
        for index, each in enumerate(luck.histogram)
        if each.traders
    )
    marker = f"M{width * luck.place:.0f} 0V{_HISTOGRAM_HEIGHT}"
    return Histogram(bars, marker, (luck.histogram[0].least, luck.histogram[-1].most))


class Square(NamedTuple):
    column: str
    value: float | None
    shade: str
    is_pick: bool
    url: str


class HeatMap(NamedTuple):
    across: str
    down: str
    columns: list[str]
    rows: list[tuple[str, list[Square]]]


def heat_map(report: SweepReport, part: str) -> HeatMap:
    """Of the "earlier" or the "later" returns."""
    known, (*down, across) = numbers(report.rule), report.axes
    largest = max(abs(getattr(cell, part) or 0) for cell in report.cells) or 1

    def square(cell: Cell) -> Square:
        value = getattr(cell, part)
        try:
            url = editor_url(sweeps.varied(report.rule, report.axes, cell.values))
        except RuleError:
            url = ""
        depth = round(_SHADES * abs(value or 0) / largest)
        shade = f"{'up' if value > 0 else 'down'}-{depth}" if depth else ""
        column = known[across.place].show(cell.values[-1])
        return Square(column, value, shade, bool(report.pick and report.pick.cell == cell), url)

    names = [known[down[0].place].show(value) for value in down[0].values] if down else [""]
    count = len(across.values)
    return HeatMap(
        across.label,
        down[0].label if down else "",
        [known[across.place].show(value) for value in across.values],
        [
            (name, list(map(square, report.cells[row * count : (row + 1) * count])))
            for row, name in enumerate(names)
        ],
    )
