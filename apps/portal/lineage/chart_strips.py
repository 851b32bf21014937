"""The learning chart: one strip for each measure, with a dot for each generation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.world.learning_speed import ACCURACIES, Learning


class Measure(NamedTuple):
    title: str
    read: Callable[[Learning], float | None]
    say: Callable[[float], str]


class Strip(NamedTuple):
    title: str
    figures: list[str]  # one for each generation; a dash where it never happened
    dots: list[tuple[str, str]]  # percentages of the strip

    @property
    def steps(self) -> list[tuple[tuple[str, str], tuple[str, str]]]:
        return list(zip(self.dots, self.dots[1:], strict=False))


def _to_accuracy(place: int) -> Measure:
    title = f"Time to {ACCURACIES[place]:.0%} accuracy"
    return Measure(title, lambda each: each.to_accuracy[place], words.span)


_PUBLIC = (
    *map(_to_accuracy, range(len(ACCURACIES))),
    Measure("Entries a day", lambda each: each.entries_a_day, "{:.1f}".format),
)
_SHARPE = Measure(
    "Peak Sharpe", lambda each: each.peak_sharpe, lambda ratio: f"{ratio:.2f}".replace("-", "−")
)
_FIRST_TRADE = Measure("Time to first trade", lambda each: each.to_first_trade, words.span)


def strips(line: Sequence[Learning], *, owner: bool, ranked: bool) -> list[Strip]:
    """Strangers see a Sharpe ratio only of a line that is `ranked` in public anyway."""
    measures = [*_PUBLIC, *[_SHARPE] * (owner or ranked), *[_FIRST_TRADE] * owner]
    return [_strip(measure, line) for measure in measures]


def _strip(measure: Measure, line: Sequence[Learning]) -> Strip:
    values = [measure.read(each) for each in line]
    known = [value for value in values if value is not None]
    least, most = min([0, *known]), max([0, *known])
    return Strip(
        measure.title,
        ["—" if value is None else measure.say(value) for value in values],
        [
            (
                f"{100 * (place + 0.5) / len(values):.1f}",
                f"{90 - 80 * (value - least) / (most - least or 1):.1f}",
            )
            for place, value in enumerate(values)
            if value is not None
        ],
    )
