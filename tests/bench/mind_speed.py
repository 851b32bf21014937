"""How fast lives run on one core, and whether an old Golem costs more than a young one."""

from collections import Counter
from time import process_time

from apps.golems import mind
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.terms import DAY
from apps.golems.simulation import SimulatedLife, Simulation
from tests.bench.periods import prices, yields
from tests.bench.report import Report

SEEDS = range(1, 7)
# Both reach day 30. The poorer has by then slowed its pulse, so each tick takes in more candles.
ELDERS = {"thriving": 500, "conserving": 90}


def ticks_a_second():
    simulation = Simulation(prices(), mind.Config(), yields=yields())
    began = process_time()
    ticks = sum(life.state.tick for seed in SEEDS for life in simulation.lineage(seed))
    return ticks / (process_time() - began)


def microseconds_a_tick(funding):
    """On days 3 and 30."""
    simulation = Simulation(
        prices(),
        parse_config(f"funding = {funding}\n[mortality]\nimmortal = true"),
        yields=yields(),
    )
    seconds, ticks = Counter(), Counter()
    for seed in SEEDS:
        birth = simulation.birth(seed)
        life = SimulatedLife(prices(), birth, birth.born_at + 30 * DAY, yields=yields())
        before = process_time()
        for _ in life:
            day, now = life.state.age // DAY + 1, process_time()
            seconds[day] += now - before
            ticks[day] += 1
            before = now
    return [1e6 * seconds[day] / ticks[day] for day in (3, 30)]


def main():
    report, rate = Report(), ticks_a_second()
    report.check("ticks a second", f"{rate:,.0f}", rate >= 3_000, "3,000 or more")
    for name, funding in ELDERS.items():
        young, old = microseconds_a_tick(funding)
        value = f"{old / young:.2f} ({old:.0f} against {young:.0f} µs)"
        report.check(
            f"a tick on day 30 over one on day 3, {name}", value, old <= 1.5 * young, "1.5 or less"
        )
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
