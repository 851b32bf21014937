"""Lives in separate stretches of the recorded pool, so that their errors are independent."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import sqrt
from statistics import fmean, stdev

from apps.golems import mind
from apps.golems.mind.protocol.legacy import Inheritance
from apps.golems.mind.protocol.letters import Retire
from apps.golems.mind.protocol.portfolio import Choice
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.simulation import SimulatedLife
from apps.market.recorded import recorded_prices, recorded_yields
from apps.market.yields import PoolRow

PERIOD = 20 * DAY

prices, yields = cache(recorded_prices), cache(recorded_yields)


def starts():
    times = [row.at for row in yields() if isinstance(row, PoolRow)]
    first = times[0] + mind.WARMUP_SECONDS
    return range(first + -first % HOUR, times[-1] - PERIOD, PERIOD)


@dataclass
class Lived:
    vitals: mind.Vitals
    arc: str
    inheritance: Inheritance
    choices: list[Choice]
    hours: list


def live(start, config, *, inheritance=None, generation=0):
    """A Golem that outlives its period is retired at the end of it."""
    birth = mind.Birth(
        seed=start, born_at=start, config=config, inheritance=inheritance, generation=generation
    )
    retirement = [mind.Delivery(start + PERIOD - HOUR, Retire())]
    life = SimulatedLife(prices(), birth, start + PERIOD, retirement, yields())
    kept = [each for outcome in life for each in outcome.records if each.kind in ("choice", "hour")]
    choices, hours = ([each for each in kept if each.kind == kind] for kind in ("choice", "hour"))
    testament = life.testament
    return Lived(mind.vitals(life.state), testament.arc, testament.inheritance, choices, hours)


def mean_and_error(values):
    values = list(values)
    return fmean(values), stdev(values) / sqrt(len(values))


def ratio_and_error(tops, bottoms):
    """Of the two sums, with one standard error by the delta method."""
    ratio = sum(tops) / sum(bottoms)
    residuals = [top - ratio * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return ratio, mean_and_error(residuals)[1] / abs(fmean(bottoms))


def tally(names):
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common())
