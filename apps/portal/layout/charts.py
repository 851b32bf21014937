"""Line charts and sparklines, as geometry for their templates to draw."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from apps.engagement.checkin.anomalies import spikes, steps_of

WIDTH, HEIGHT = 1000, 300
MOST_POINTS = 400
_LONG_SECONDS = 90 * 86_400


class Line(NamedTuple):
    name: str
    tone: str
    values: Sequence[float]


class Mark(NamedTuple):
    at: int
    value: float
    tone: str
    title: str
    url: str = ""


class Box(NamedTuple):
    """From one time to another, between two values."""

    at: int
    until: int
    low: float
    high: float
    tone: str
    title: str
    url: str = ""


class Chart(NamedTuple):
    title: str
    lines: list[tuple[Line, str]]  # each with its SVG points
    marks: list[tuple[Mark, str, str]]  # each with its x and y
    levels: list[str]  # top, middle, bottom
    times: list[int]  # first, middle, last
    boxes: list[tuple[Box, str]]  # each with its SVG points
    layers: Sequence[tuple[Line, str]] = ()  # filled, in place of lines

    @property
    def keys(self) -> list[Line]:
        return [line for line, _ in (self.lines if len(self.lines) > 1 else self.layers)]

    @property
    def time_layout(self) -> str:
        return "j M Y" if self.times[-1] - self.times[0] > _LONG_SECONDS else "j M H:i"


def chart(
    title: str,
    times: Sequence[int],
    lines: Sequence[Line],
    label: Callable[[float], str],
    *,
    marks: Sequence[Mark] = (),
    boxes: Sequence[Box] = (),
    bounds: tuple[float, float] | None = None,
) -> Chart | None:
    """None until there are two moments to draw a line between."""
    if not times or times[0] == times[-1]:
        return None
    everything = [value for line in lines for value in line.values] + [m.value for m in marks]
    everything += [value for box in boxes for value in (box.low, box.high)]
    least, most = bounds or (min(everything), max(everything))
    first, last = times[0], max([times[-1], *(m.at for m in marks), *(b.until for b in boxes)])

    def place(at: int, value: float) -> tuple[str, str]:
        height = (value - least) / (most - least) if most > least else 0.5
        return f"{WIDTH * (at - first) / (last - first):.1f}", f"{HEIGHT * (1 - height):.1f}"

    def points(values: Sequence[float]) -> str:
        """A line may end before the others."""
        shown = [*range(0, len(values) - 1, 1 + len(times) // MOST_POINTS), len(values) - 1]
        return " ".join(",".join(place(times[i], values[i])) for i in shown)

    def corners(box: Box) -> str:
        at, until, low, high = max(box.at, first), box.until, box.low, box.high
        around = ((at, low), (at, high), (until, high), (until, low))
        return " ".join(",".join(place(*corner)) for corner in around)

    return Chart(
        title,
        [(line, points(line.values)) for line in lines],
        [(mark, *place(mark.at, mark.value)) for mark in marks],
        [label(most), label((least + most) / 2), label(least)],
        [first, (first + last) // 2, last],
        [(box, corners(box)) for box in boxes],
    )


def stacked(title: str, times: Sequence[int], layers: Sequence[Line]) -> Chart | None:
    """Each layer's share of their sum, the first at the bottom. Empty layers are left out."""
    layers = [layer for layer in layers if any(layer.values)]
    moments = zip(times, *(layer.values for layer in layers), strict=True)
    sums = {at: list(accumulate(values, initial=0)) for at, *values in moments if any(values)}
    edges = [
        Line("", "", [running[level] / running[-1] for running in sums.values()])
        for level in range(len(layers) + 1)
    ]
    if not (drawn := chart(title, list(sums), edges, "{:.0%}".format, bounds=(0, 1))):
        return None
    outlines = [
        " ".join([top, *reversed(bottom.split())])
        for (_, bottom), (_, top) in pairwise(drawn.lines)
    ]
    return drawn._replace(lines=[], layers=list(zip(layers, outlines, strict=True)))


class Sparkline(NamedTuple):
    """SVG paths in a box of 100 by 100, with a dot for each value."""

    dots: str
    spikes: str


def sparkline(values: Sequence[float]) -> Sparkline:
    least, most, last = min(values, default=0), max(values, default=0), max(1, len(values) - 1)
    heights = [(value - least) / (most - least) if most > least else 0.5 for value in values]
    dots = [
        f"M{100 * at / last:.1f} {100 - 100 * height:.0f}h0" for at, height in enumerate(heights)
    ]
    jumps = sorted(spikes(steps_of(values)))
    return Sparkline("".join(dots), "".join(dots[step + 1] for step in jumps))
