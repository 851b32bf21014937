"""5,000 Golems on live prices, in a real portal on PostgreSQL and Redis: tick lag, and its cost.

A tick is due at its Golem's own second after its candle closes. Its lag runs from then to the
time that PostgreSQL records for its commit.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

import django
import psutil

from tests.bench.report import Report
from tests.fixtures.portal import Portal, wait_until
from tests.fixtures.stack import running_stack

A_DAY_IN_JUNE = 1_718_000_040
COPIES = 40
PAUSED_SECONDS = 10
POSTGRESQL = {"fsync": "on", "track_commit_timestamp": "on", "shared_buffers": "512MB"}
HEARTS = ("heartbeat", "postgres")


class Run(NamedTuple):
    living: int
    lags: list[float]
    busy: Counter  # cores, by the kind of process
    paused: Counter
    seconds: int
    remarks: str

    def milliseconds_a_tick(self, cores):
        return 1000 * cores * self.seconds / len(self.lags)

    @property
    def whole_cost(self):
        return self.milliseconds_a_tick(self.busy.total() - self.busy["render"])

    @property
    def own_cost(self):
        return self.milliseconds_a_tick(sum(self.busy[it] - self.paused[it] for it in HEARTS))


def cores_used(portal, stack, seconds):
    def spent():
        children = portal.record()["children"].items()
        kinds = [(name.split()[0], psutil.Process(pid)) for name, pid in children]
        kinds += [("postgres", each) for each in stack.postgres.processes()]
        kinds += [("redis", each) for each in stack.redis.processes()]
        total = Counter()
        for kind, process in kinds:
            total[kind] += sum(process.cpu_times()[:4])  # with children that have ended
        return total

    before = spent()
    time.sleep(seconds)
    return Counter({kind: (used - before[kind]) / seconds for kind, used in spent().items()})


def lags_of_ticks_due(began, ended):
    from django.db.models.expressions import RawSQL

    from apps.events.models import GolemEvent
    from apps.world.due_ticks import live_due_time

    committed = RawSQL("pg_xact_commit_timestamp(xmin)", [])
    ticks = GolemEvent.objects.filter(type="heartbeat.tick", at__gt=began - 120)
    return [
        moment.timestamp() - due
        for golem_id, at, moment in ticks.values_list("golem_id", "at", committed)
        if began <= (due := live_due_time(golem_id, at)) < ended
    ]


def watch(portal, stack, seconds):
    from apps.golems.models import Intent, Mind
    from apps.market import clock
    from apps.nfts.models import Token
    from apps.world import due_ticks
    from apps.world.models import Commons

    wait_until(lambda: time.sleep(1) or portal.get("/healthz").ok, 180)
    # Every heart is overdue from the time that setting up took.
    wait_until(lambda: time.sleep(1) or due_ticks.lag_seconds() < 2, 120)
    Commons.objects.update(looked_at=0)  # so that the five-minutely look at them all is included
    began = int(time.time())
    busy = cores_used(portal, stack, seconds)
    ended = began + seconds
    wait_until(lambda: time.sleep(1) or due_ticks.lag_seconds() < time.time() - ended - 1, 60)
    clock.pause()
    time.sleep(1)
    paused = cores_used(portal, stack, PAUSED_SECONDS)
    minted, waiting = Token.objects.minted().count(), Intent.objects.awaited().count()
    memory = sum(each.memory_info().rss for each in portal.processes()) / 1e6
    return Run(
        living=Mind.objects.filter(due_at__isnull=False, crashes=0).count(),
        lags=lags_of_ticks_due(began, ended),
        busy=busy,
        paused=paused,
        seconds=seconds,
        remarks=f"{minted} tokens minted and {waiting} waiting, {memory:.0f} MB in the portal",
    )


def use_database(name):
    from django.db import connection

    connection.close()
    connection.close_pool()
    connection.settings_dict["NAME"] = name


def live_originals(count, shift):
    from django.core.management import call_command

    from tests.bench import throng_seed

    now = int(time.time()) // 60 * 60 - 60
    call_command("migrate", verbosity=0)
    throng_seed.hatch_originals(count, now, shift)
    with multiprocessing.get_context("spawn").Pool(2, django.setup) as pool:
        pool.starmap(throng_seed.live_until, [(pk, now) for pk in range(1, count + 1)], 5)
    throng_seed.catch_up_readers(now)


def run(stack, folder, exchange_url, times, seconds):
    from django.conf import settings

    from tests.bench import throng_seed

    use_database("postgres")
    url = stack.postgres.new_database(like=os.environ["DATABASE_URL"])
    use_database(url.rpartition("/")[2])
    throng_seed.multiply(times, int(time.time()))
    home = shutil.copytree(settings.HOME.root, folder / f"times-{times}")
    stack.redis.flush()
    servers = {"DATABASE_URL": url, "REDIS_URL": stack.redis.url}
    portal = Portal(home, BARDO_EXCHANGE_URL=exchange_url, **servers)
    with portal.up("--market", "live"):
        found = watch(portal, stack, seconds)
    print(*portal.log.read_text().partition("Ctrl-C stops it.\n")[2].splitlines()[:-1], sep="\n")
    return found


def describe(report, golems, found):
    cuts, due = quantiles(found.lags, n=100), golems * found.seconds / 60
    report.check("Golems living at the end", found.living, found.living >= 0.999 * golems, golems)
    report.check(
        f"  ticks in {found.seconds} s",
        f"{len(found.lags):,}",
        len(found.lags) >= 0.97 * due,
        f"{due:,.0f}, less those of Golems that are saving their money",
    )
    report.check("  p99 tick lag", f"{cuts[98]:.2f} s", cuts[98] < 5, "5 s")
    report.note("  median and worst", f"{cuts[49]:.2f} and {max(found.lags):.2f} s")
    report.note("  cores", ", ".join(f"{it} {used:.2f}" for it, used in found.busy.most_common()))
    report.note("  meanwhile", found.remarks)


def main(golems=5_000, seconds=120):
    report, began = Report(), time.monotonic()
    with tempfile.TemporaryDirectory() as name, running_stack(**POSTGRESQL) as stack:
        os.environ.update(
            stack.environment(),
            BARDO_HOME=f"{name}/home",
            DJANGO_SETTINGS_MODULE="bardo_portal.settings",
        )
        django.setup()
        from tests.fixtures.exchange import Exchange, serving

        shift, originals = int(time.time()) // 60 * 60 - A_DAY_IN_JUNE, golems // COPIES
        live_originals(originals, shift)
        runs = []
        with serving(Exchange(time.time, shift)) as url:
            for times in (COPIES // 10, COPIES):
                report.note("so far", f"{time.monotonic() - began:.0f} s")
                runs.append(run(stack, Path(name), url, times, seconds))
                describe(report, originals * times, runs[-1])
        use_database("postgres")
    few, many = runs
    for what, small, large in (
        ("the whole portal but rendering", few.whole_cost, many.whole_cost),
        ("heartbeat workers and PostgreSQL, less their idling", few.own_cost, many.own_cost),
    ):
        figure = f"{large:.1f} ms against {small:.1f} ms, or {large / small:.2f}×"
        report.check(f"processor per tick, of {what}", figure, large <= 1.3 * small, "1.3×")
    report.note("in all", f"{time.monotonic() - began:.0f} s")
    return report.passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--golems", type=int, default=5_000, help="and a tenth of it, to compare")
    parser.add_argument("--seconds", type=int, default=120, help="of each measurement")
    sys.exit(not main(**vars(parser.parse_args())))
