"""Whether heirs forecast better and lose less than twins that inherit nothing, and whether a
Golem's knowledge changes its acts. Arguments: the last generation, and settings as TOML."""

import sys
from collections import defaultdict
from statistics import fmean, median

from tqdm import tqdm

from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.terms import DAY, DOLLAR, MINUTE
from apps.golems.mind.trading.choices import differs
from tests.bench.periods import live, mean_and_error, ratio_and_error, starts, tally
from tests.bench.report import Report

SAME_TIME = 15 * MINUTE


def lineages(config, last):
    """For each period, its lives by generation. An heir's parent lived in the period before."""
    periods = []
    for start in tqdm(starts(), unit="period", leave=False, disable=None):
        parents = periods[-1][:last] if periods else []
        heirs = (
            live(start, config, inheritance=parent.inheritance, generation=generation)
            for generation, parent in enumerate(parents, 1)
        )
        periods.append([live(start, config), *heirs])
    return periods


def lost(life):
    return life.vitals.portfolio.mistakes / DOLLAR


def lost_with_timing(life):
    """Against always holding its average share of ETH, and so with the luck of its timing."""
    sources = life.vitals.portfolio.sources
    return (sources.costs - sources.skill - sources.pool_fees) / DOLLAR


def report_heirs(report, name, groups):
    """`groups` has each period's twin, and the heirs that are compared with it."""

    def by_period(measure):
        heirs = [fmean(map(measure, heirs)) for _, heirs in groups]
        return heirs, [measure(twin) for twin, _ in groups]

    scores, _ = by_period(lambda life: life.vitals.volatility.score)
    fixed, _ = by_period(lambda life: life.vitals.volatility.fixed_rule_score)
    ratio, error = ratio_and_error(scores, fixed)
    value = f"{1 - ratio:.1%} ± {error:.1%}, over {len(groups)} periods"
    report.check(f"{name}: forecasts over the fixed rule", value, ratio <= 0.9, "10% or more")
    for measure in (lost, lost_with_timing):
        heirs, twins = by_period(measure)
        ratio, error = ratio_and_error(heirs, twins)
        value = f"${fmean(heirs):.3f} against ${fmean(twins):.3f}: {ratio:.2f} ± {error:.2f}"
        if measure is lost:
            report.check(f"{name}: lost against holding", value, ratio <= 0.5, "half or less")
        else:
            report.note(f"{name}: with the luck of timing", value)
    heirs, twins = by_period(lambda life: 100 * life.vitals.trading_return)
    gain, error = mean_and_error(heir - twin for heir, twin in zip(heirs, twins, strict=True))
    report.note(f"{name}: return over the twin's", f"{gain:+.2f} ± {error:.2f} points")


def changed_acts(life, blind):
    """Its acts, and those that the blind life has no like of, at the same time and size."""
    others = defaultdict(list)
    for other in blind.choices:
        others[other.act].append(other)
    acts = [each for each in life.choices if each.act != "pass"]
    changed = [
        act
        for act in acts
        if not any(
            abs(other.at - act.at) <= SAME_TIME and not differs(other.amount, act.amount)
            for other in others[act.act]
        )
    ]
    return len(changed), len(acts)


def report_founders(report, founders, settings):
    vitals = [life.vitals for life in founders]
    ratio, error = ratio_and_error(
        [each.volatility.score for each in vitals],
        [each.volatility.fixed_rule_score for each in vitals],
    )
    report.note("founders: forecasts over the fixed rule", f"{1 - ratio:.1%} ± {error:.1%}")
    report.note("founders: median days", f"{median(v.age_seconds for v in vitals) / DAY:.1f}")
    config = parse_config(settings)
    strategy = config.strategy.model_copy(update={"informed": False})
    blind = [live(start, config.model_copy(update={"strategy": strategy})) for start in starts()]
    report.note("founders with no knowledge lose", f"${fmean(map(lost, blind)):.3f}")
    share, error = ratio_and_error(*zip(*map(changed_acts, founders, blind), strict=True))
    name = "acts that change in a life without forecasts and beliefs"
    report.check(name, f"{share:.0%} ± {error:.0%}", share >= 1 / 3, "a third or more")
    acts = [each for life in founders for each in life.choices if each.act != "pass"]
    report.note("acts that they changed at that moment", f"{fmean(a.changed for a in acts):.0%}")
    report.note("acts", tally(each.act for life in founders for each in life.choices))


def main():
    report = Report()
    last, settings = int((sys.argv[1:] or [5])[0]), "\n".join(sys.argv[2:])
    periods = lineages(parse_config(settings), last)
    for generation in range(1, last + 1):
        groups = [(each[0], [each[generation]]) for each in periods[generation:]]
        report_heirs(report, f"generation {generation}", groups)
    report_heirs(report, "all heirs", [(each[0], each[1:]) for each in periods[1:]])
    lives = [life for each in periods for life in each]
    report.note("arcs", tally(life.arc for life in lives))
    covered = [life.vitals.coverage for life in lives if life.vitals.age_seconds >= DAY]
    is_kept = all(abs(each - 0.85) <= 0.01 for each in covered)
    report.check("coverage", f"{min(covered):.1%} to {max(covered):.1%}", is_kept, "85% ± 1")
    report_founders(report, [each[0] for each in periods], settings)
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
