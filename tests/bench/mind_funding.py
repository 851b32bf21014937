"""How long a Golem lives on the least funding, and on ten times the usual."""

from statistics import median

from tqdm import tqdm

from apps.golems import mind
from apps.golems.mind.protocol.terms import DAY
from apps.golems.simulation import SimulatedLife, Simulation
from tests.bench.mind_lives import prices
from tests.bench.report import Report

LIVES = 30


def median_days(funding):
    simulation = Simulation(prices(), mind.Config(funding=funding))
    seeds = tqdm(range(1, LIVES + 1), unit="life", leave=False, disable=None)
    return median(
        SimulatedLife(prices(), simulation.birth(seed)).finish().state.age / DAY for seed in seeds
    )


def main():
    report, poor, rich = Report(), median_days(25), median_days(500)
    report.note("median life on $25", f"{poor:.1f} days")
    report.check("median life on $500", f"{rich:.1f} days", rich > poor, "longer than on $25")
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
