"""Every page that the owner of a 30-day-old Golem can reach: its time, its queries, its scripts."""

import gc
import gzip
import os
import statistics
import sys
import time

import django

from tests.bench.report import Report

YOUNG_DAYS, OLD_DAYS = 8, 30
ROUNDS = 30


def live_days(days):
    from apps.achievements import log_reader
    from apps.golems.intents import settle
    from apps.golems.mind.protocol.letters import MintFailed
    from apps.golems.models import Intent
    from apps.operations import event_retention
    from tests.fixtures.commons import live_together
    from tests.fixtures.world import run_errands

    for _ in range(days):
        live_together(24)
        # One dream a day is really minted, sold and rated. The rest would only take longer.
        dreams = Intent.objects.filter(status="pending", payload__occasion="dream")
        for intent in list(dreams)[1:]:
            settle(intent, MintFailed(key=intent.key, reason="it is not needed here"))
        run_errands()
        log_reader.sweep()
        event_retention.sweep()


def queries_of(client, pages):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    def count(url):
        client.get(url)  # the first sight of a page also moves its bookmark
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        return len(queries)

    return {shape: min(count(url), count(url)) for shape, url in pages.items()}


def p95_ms(client, url):
    def once():
        began = time.perf_counter()
        client.get(url)
        return 1000 * (time.perf_counter() - began)

    return statistics.quantiles([once() for _ in range(ROUNDS)], n=20, method="inclusive")[-1]


def scripts(report):
    from django.conf import settings

    files = list(settings.BUILT_DIR.glob("static/**/*.js"))  # as they are served
    size = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e3
    figure = f"{size:.0f} KB in {len(files)} files"
    report.check(
        "all JavaScript but the engine, gzipped file by file", figure, size < 150, "150 KB"
    )
    decoder = settings.BUILT_DIR / "static" / "vendor" / "opus-decoder.min.js.gz"
    report.note("of which the Opus decoder", f"{decoder.stat().st_size / 1e3:.0f} KB")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from tests.fixtures.chain import running_dev_chain
    from tests.fixtures.crawling import pages_by_route
    from tests.fixtures.golems import begin_world, hatch, person, retire
    from tests.fixtures.seeds import seeded_wallets

    report, client = Report(), Client(headers={"host": "localhost", "accept": "text/html"})
    scripts(report)
    call_command("migrate", verbosity=0)
    with running_dev_chain(), seeded_wallets():
        begin_world()
        client.force_login(owner := person())
        # Rich and immortal, so that it stays at its busiest for all 30 days.
        golem = hatch(owner=owner, funding=1000, mortality={"immortal": True})
        live_days(YOUNG_DAYS)
        young = queries_of(client, pages_by_route(client))
        live_days(OLD_DAYS - YOUNG_DAYS)
        pages = pages_by_route(client)
        old = queries_of(client, pages)
        gc.freeze()  # as the web server does
        times = {url: p95_ms(client, url) for url in pages.values()}
        retire(golem)
        live_days(1)
        of_the_dead = pages_by_route(client)
        times |= {
            of_the_dead[s]: p95_ms(client, of_the_dead[s]) for s in of_the_dead.keys() - pages
        }

    for url in sorted(times, key=times.get)[-8:]:
        report.note(url, f"{times[url]:.0f} ms")
    slowest, usual = max(times.values()), statistics.median(times.values())
    figure = f"slowest {slowest:.0f} ms, median {usual:.0f} ms"
    report.check(f"p95 of each of {len(times)} pages", figure, slowest < 100, "100 ms")
    grown = {
        shape: (young[shape], old[shape])
        for shape in young.keys() & old
        if old[shape] > young[shape]
    }
    figure = grown or f"none of {len(young)}; the most is {max(old.values())}"
    report.check(f"pages with more queries than on day {YOUNG_DAYS}", figure, not grown, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
