"""Line charts, as geometry for `parts/chart.html` to stipple."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 300
MOST_POINTS = 400


class Line(NamedTuple):
    name: str
    tone: str
    values: Sequence[float]


class Mark(NamedTuple):
    at: int
    value: float
    tone: str
    title: str


class Chart(NamedTuple):
    title: str
    lines: list[tuple[Line, str]]  # each with its SVG points
    marks: list[tuple[Mark, str, str]]  # each with its x and y
    levels: list[str]  # top, middle, bottom
    times: list[int]  # first, middle, last


def chart(
    title: str,
    times: Sequence[int],
    lines: Sequence[Line],
    label: Callable[[float], str],
    *,
    marks: Sequence[Mark] = (),
    bounds: tuple[float, float] | None = None,
) -> Chart | None:
    """None until there are two moments to draw a line between."""
    if not times or times[0] == times[-1]:
        return None
    everything = [value for line in lines for value in line.values] + [m.value for m in marks]
    least, most = bounds or (min(everything), max(everything))
    first, last = times[0], max([times[-1], *(mark.at for mark in marks)])

    def place(at: int, value: float) -> tuple[str, str]:
        height = (value - least) / (most - least) if most > least else 0.5
        return f"{WIDTH * (at - first) / (last - first):.1f}", f"{HEIGHT * (1 - height):.1f}"

    shown = [*range(0, len(times) - 1, 1 + len(times) // MOST_POINTS), len(times) - 1]
    return Chart(
        title,
        [
            (line, " ".join(",".join(place(times[i], line.values[i])) for i in shown))
            for line in lines
        ],
        [(mark, *place(mark.at, mark.value)) for mark in marks],
        [label(most), label((least + most) / 2), label(least)],
        [first, (first + last) // 2, last],
    )
