"""How long the world's pages take to render, with 10,000 Golems and 100,000 tokens."""

import os
import sys
import time

import django

from tests.bench.report import Report

REQUESTS = 20
TARGET_MS = 150
# The largest sea, an even split, and the most lights that are drawn one by one.
LIVING = (9_999, 5_000, 500)
OF_GOLEMS = (
    "/",
    "/world/",
    "/world/?phase=declining&page=3",
    "/world/clades/",
    "/world/clades/?page=999",
    "/world/clades/1/",
    "/world/bloodstains/",
    "/world/bloodstains/?page=999",
    "/graveyard/?whose=all",
    "/graveyard/?whose=all&order=lifespan&page=999",
    "/graveyard/?whose=all&order=sharpe",
)
THE_REST = (
    "/world/lethe/",
    "/world/lethe/?order=newest&page=99",
    "/world/lethe/1/",
    "/world/leaderboards/",
    "/world/leaderboards/legacy/?page=999",
    "/world/leaderboards/clade/",
    "/library/",
    "/golems/2/art/",
    "/golems/2/lineage/",
    "/collection/",
    "/gallery/",
    "/gallery/?page=9999",
    "/gallery/?emotion=fear&phase=terminal&generation=2",
    "/gallery/?rating=high",
    "/gallery/?rating=none",
    "/gallery/?order=rating",
    "/gallery/?order=cheap",
    "/gallery/?order=ending&occasion=dream",
    "/bazaar/",
    "/bazaar/?order=ending",
    "/bazaar/?order=dear&page=999",
    "/bazaar/?rating=high&order=rating",
)


def p95(client, path):
    """Through the whole of Django, middleware and template included."""
    times = []
    for _ in range(REQUESTS + 1):
        began = time.perf_counter()
        response = client.get(path)
        times.append(1_000 * (time.perf_counter() - began))
        assert response.status_code == 200, f"{path} answered {response.status_code}"
    return sorted(times[1:])[round(0.95 * REQUESTS) - 1]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from apps.world import knowledge_sharing
    from tests.bench import crowd

    report, client = Report(), Client(SERVER_NAME="localhost")
    call_command("migrate", verbosity=0)
    client.force_login(crowd.populate())

    def measure(paths, world=""):
        for path in paths:
            taken = p95(client, path)
            report.check(f"{path}{world}", f"{taken:.0f} ms", taken < TARGET_MS, "under 150 at p95")

    for living in LIVING:
        crowd.bury(leaving=living)
        measure(OF_GOLEMS, f", {living:,} living")
    measure(THE_REST)

    began = time.perf_counter()
    for _ in range(100):
        knowledge_sharing.run_due()
    report.note(
        "tending the world with nothing due", f"{10 * (time.perf_counter() - began):.1f} ms"
    )
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
