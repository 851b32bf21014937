"""What a 30-day life stores, and whether it replays from what was stored."""

import os
import sys

import django

from tests.bench.report import Report

DAYS = 30


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from apps.golems import replay
    from apps.golems.models import Golem
    from apps.operations import event_retention
    from apps.world import knowledge_sharing
    from tests.fixtures.golems import begin_world, hatch, live_for

    def megabytes():
        with connection.cursor() as cursor:
            pages, size = (
                cursor.execute(f"PRAGMA page_{n}").fetchone()[0] for n in ("count", "size")
            )
        return pages * size / 1e6

    report = Report()
    call_command("migrate", verbosity=0)
    begin_world()
    empty = megabytes()
    # Rich and immortal, so that it stays at its busiest for all 30 days.
    golem = hatch(funding=1000, mortality={"immortal": True})
    knowledge_sharing.run_due()
    for _ in range(DAYS):
        live_for(24)
        knowledge_sharing.run_due()  # nothing is thinned until its clade has read it
        event_retention.sweep()
    grown = megabytes() - empty
    ticks = Golem.objects.get().vitals.tick
    report.check(
        f"database growth over {DAYS} days and {ticks:,} ticks, with indexes and candles",
        f"{grown:.1f} MB",
        grown < 25,
        "25 MB",
    )
    stored, again = replay.digests(golem.pk)
    report.check("digest of its replay", again[:16], stored == again, stored[:16])
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
