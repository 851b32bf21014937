"""What an inheritance is worth: each founder's heir beside twins born with less."""

from collections import defaultdict
from math import inf, sqrt
from statistics import fmean, median, stdev

from tqdm import tqdm

from apps.golems import mind
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.records import Heeding
from apps.golems.mind.protocol.terms import CATEGORIES, DAY, DOLLAR, HOUR
from apps.golems.simulation import SimulatedLife
from tests.bench.mind_lives import TWO_SIDED, columns, mean_score
from tests.bench.periods import PERIOD, live, prices, starts, yields
from tests.bench.report import Report

SPAN_HOURS = 4 * 24
WINDOW_HOURS = 6
ADULT_AGE = 4 * DAY
# So that no twin drops out of a comparison by dying.
LASTING = parse_config("[mortality]\nimmortal = true")


class Run:
    """A life over the span that begins at `start`."""

    def __init__(self, birth, start):
        life = SimulatedLife(
            prices(),
            birth.model_copy(update={"config": LASTING}),
            start + SPAN_HOURS * HOUR,
            yields=yields(),
        )
        self.hours = [defaultdict(list) for _ in range(SPAN_HOURS)]
        self.heedings = []
        for outcome in life:
            self.heedings += [
                r for r in outcome.records if isinstance(r, Heeding) and r.saved is not None
            ]
            for resolution in outcome.resolutions if outcome.at > start else ():
                if resolution.slot % len(CATEGORIES) in TWO_SIDED:
                    self.hours[(outcome.at - start - 1) // HOUR][resolution.slot].append(resolution)
        self.vitals = mind.vitals(life.state)

    def scores(self, hour):
        """By slot, over the window that ends with `hour`."""
        window = defaultdict(list)
        for slots in self.hours[max(0, hour - WINDOW_HOURS) : hour]:
            for slot, resolutions in slots.items():
                window[slot] += resolutions
        return {slot: mean_score(*columns(results)[:2]) for slot, results in window.items()}

    def hours_to_competence(self, adult):
        # The second hour is the first in which every horizon has results.
        for hour in range(2, SPAN_HOURS + 1):
            ours, theirs = self.scores(hour), adult.scores(hour)
            if fmean(ours[slot] / theirs[slot] for slot in ours) <= 1.1:
                return hour
        return inf


def family(birth):
    start, whole = birth.born_at, birth.inheritance
    unstained = whole.model_copy(update={"bloodstains": ()})
    inheritances = {
        "heir": whole,
        "unstained": unstained,
        "unread": unstained.model_copy(update={"entries": ()}),
        "cold": None,
    }
    runs = {
        name: Run(birth.model_copy(update={"inheritance": kept}), start)
        for name, kept in inheritances.items()
    }
    elder = mind.Birth(seed=birth.seed, born_at=start - ADULT_AGE, funding=500 * DOLLAR)
    adult = Run(elder, start)
    return {
        "hours": [runs[name].hours_to_competence(adult) for name in ("heir", "cold")],
        "vitals": {name: run.vitals for name, run in runs.items()},
        "heedings": runs["heir"].heedings,
    }


def effect(families, having, lacking, measure):
    changes = [
        100 * (getattr(each["vitals"][having], measure) - getattr(each["vitals"][lacking], measure))
        for each in families
    ]
    return f"{fmean(changes):+.3f} ± {2 * stdev(changes) / sqrt(len(changes)):.3f} points"


def main():
    report = Report()
    births = [
        mind.Birth(
            seed=start,
            born_at=start,
            generation=1,
            inheritance=live(start - PERIOD, mind.Config()).inheritance,
        )
        for start in starts()[1:]
    ]
    families = [family(birth) for birth in tqdm(births, unit="heir", leave=False, disable=None)]
    heir, cold = (median(each["hours"][place] for each in families) for place in (0, 1))
    report.check(
        f"hours to competence, median of {len(families)}",
        f"heirs {heir:g}, cold twins {cold:g}",
        heir <= cold / 2,
        "at most half",
    )
    report.note(
        "pairs in which the heir took half or less",
        sum(2 * each["hours"][0] <= each["hours"][1] for each in families),
    )
    for gift, having, lacking in (
        ("entries", "unstained", "unread"),
        ("bloodstains", "heir", "unstained"),
    ):
        for measure in ("trading_return", "max_drawdown"):
            report.note(
                f"effect of {gift} on four days' {measure}",
                effect(families, having, lacking, measure),
            )
    heedings = [heeding for each in families for heeding in each["heedings"]]
    priced = [heeding.saved for heeding in heedings if heeding.trade_ids or heeding.range_ids]
    report.note(
        "bloodstains fired",
        f"{len(heedings)}; {len(priced)} changed an act, {sum(saved > 0 for saved in priced)} of"
        f" those for the better; ${sum(priced) / DOLLAR:+.2f} in all",
    )
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
