"""What a seeded lineage of five earns with no help from its owner, and what reading costs."""

import os
import sys
from collections import Counter
from time import perf_counter

import django

from tests.bench.report import Report

GENERATIONS = 5


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from apps.achievements import audit, log_reader, progress
    from apps.achievements.models import Tally, Unlock
    from apps.golems import hatching
    from apps.golems.models import Golem
    from apps.world import knowledge_sharing
    from tests.fixtures.golems import begin_world, hatch, live_for, person
    from tests.fixtures.seeds import seeded_wallets

    def read_all():
        started, events = perf_counter(), 0
        while log_reader.due():
            read = log_reader.sweep()
            assert read, "a log could not be read"
            events += read
        return Counter(seconds=perf_counter() - started, events=events)

    report, reading = Report(), Counter()
    call_command("migrate", verbosity=0)
    begin_world()
    owner, golem = person(), None
    with seeded_wallets():
        for _ in range(GENERATIONS):
            golem = hatch(hatching.heir_name(golem) if golem else "Ember", owner, parent=golem)
            while Golem.objects.living().exists():
                live_for(6)
                knowledge_sharing.run_due()
                reading += read_all()
            golem = Golem.objects.get(pk=golem.pk)
            names = [
                each.achievement.name for each in progress.of_owner(owner.pk) if by(each, golem)
            ]
            days = golem.vitals.age_seconds / 86_400
            report.note(f"{golem}, {days:.1f} days, earned {len(names)}", ", ".join(names))

    standing = progress.of_owner(owner.pk)
    rarities = Counter(each.achievement.rarity for each in standing if each.unlock)
    report.note(f"earned unaided, of {len(standing)}", f"{rarities.total()} {dict(rarities)}")
    left = (each for each in standing if not each.unlock and not each.masked)
    report.note("left", ", ".join(f"{e.achievement.name} {e.have}/{e.need}" for e in left))
    report.note("reading, events a second", round(reading["events"] / reading["seconds"]))
    started = perf_counter()
    log_reader.sweep()
    report.note("an idle sweep, ms", round(1000 * (perf_counter() - started), 1))

    before = Unlock.objects.count()
    Tally.objects.all().delete()
    read_all()
    again = Unlock.objects.count() - before
    report.check("awards from reading every log again", again, again == 0, "0")
    problems = list(audit.problems())
    report.check("problems in the audit", problems, not problems, "none")
    return report.passed


def by(standing, golem):
    return standing.unlock and standing.unlock.golem_id == golem.pk


if __name__ == "__main__":
    sys.exit(not main())
