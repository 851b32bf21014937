"""A portal at full speed, with people using it, is broken again and again. Is anything lost?

Each stack runs in a mount namespace of its own, on a small tmpfs, so that its disk can really fill.
"""

import argparse
import logging
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import django

from tests.bench.fault_kinds import Saboteur
from tests.bench.report import Report
from tests.fixtures.portal import Portal, wait_until
from tests.fixtures.stack import running_stack

STACKS = ("embedded", "postgresql")
LEAST_FAULTS = 100  # on each
PROCESSES = "web=1,heartbeat=2,render=1"
DISK = "768m"
MOST_AT_ONCE = 12
BETWEEN_BURSTS = 3 * 3600  # of world time
LONGEST_SECONDS = 600
FULL_DISK = re.compile("No space left on device|disk is full")


def break_things(saboteur, people, deadline):
    """Faults come in bursts, and go on until every kind of work has been done among them."""
    dice, deck = saboteur.dice, saboteur.deck()
    while deck or (not all(people.work_done().values()) and time.monotonic() < deadline):
        deck = deck or [name for name in saboteur.deck() if "supervisor" not in name][:1]
        time.sleep(dice.uniform(0, 2))
        for name in deck[: dice.randint(1, MOST_AT_ONCE)]:
            if saboteur.strike(name):
                deck.remove(name)
            time.sleep(dice.uniform(0, 0.5))
        saboteur.relent()
        let_the_world_turn(saboteur.portal, people)
        print(f"{saboteur.struck.total()} faults: {people.work_done()}", file=sys.stderr)


def let_the_world_turn(portal, people):
    """The clock moves only once every mint and deal before it is done."""
    goal = wait_until(people.world_time) + BETWEEN_BURSTS

    def has_turned():
        assert portal.process.poll() is None, "the portal stopped by itself"
        return (people.world_time() or 0) >= goal

    wait_until(has_turned)


def run(stack, disk, options, report):
    began = time.monotonic()
    grown_up = stack.environment() | {"BARDO_PROCESSES": PROCESSES} if stack else {}
    portal = Portal(disk / "home", **grown_up)
    portal.log = options.folder / "portal.log"
    os.environ.clear()
    os.environ.update(portal.environment, DJANGO_SETTINGS_MODULE="bardo_portal.settings")
    django.setup()
    sys.excepthook = sys.__excepthook__  # the portal's own would log a failure as one line
    logging.disable()  # this process, too, keeps losing the database
    from tests.bench.fault_people import People

    saboteur = Saboteur(portal, stack, disk, random.Random(options.seed))
    try:
        saboteur.start_portal()
        with People(portal) as people:
            break_things(saboteur, people, began + 0.8 * LONGEST_SECONDS)
            work = people.work_done()
        people.let_work_finish()
        audit = portal.ask("audit", "--replay")
        casualties = people.casualties()
        wait_until(lambda: portal.get("/healthz").ok)
    finally:
        saboteur.close()
        if options.log:
            options.log.write_text(saboteur.log)

    struck = saboteur.struck
    report.check("faults", struck.total(), struck.total() >= LEAST_FAULTS, LEAST_FAULTS)
    for name, times in sorted(struck.items()):
        report.note(name, times)
    met = len(FULL_DISK.findall(saboteur.log))
    report.check("complaints of a full disk in the log", met, met, "some")
    for name, count in work.items():
        report.check(f"{name} meanwhile", count, count, "some")
    report.check("work that was given up", casualties, not casualties, "none")
    report.check("audit --replay", audit["problems"], audit["ok"], "no problems")
    seconds = time.monotonic() - began
    report.check("the run", f"{seconds:.0f} s", seconds < LONGEST_SECONDS, f"{LONGEST_SECONDS} s")


def run_in_this_namespace(options):
    report, disk = Report(), options.folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "tmpfs", disk], check=True)
    servers = running_stack(folder=disk, fsync="on", max_wal_size="128MB")
    with servers if options.stack == "postgresql" else nullcontext() as stack:
        run(stack, disk, options, report)
    return report.passed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=STACKS, help="default: each in turn")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="keep the portal's log in this file")
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.folder:
        return run_in_this_namespace(options)
    unshare = ["unshare", "--mount", *(["--map-current-user", "--keep-caps"] * bool(os.geteuid()))]
    codes = []
    for stack in [options.stack] if options.stack else STACKS:
        print(f"{stack}, seed {options.seed}", flush=True)
        with tempfile.TemporaryDirectory(prefix="bardo-faults-") as folder:
            Path(folder).chmod(0o755)  # PostgreSQL may run as another user
            flags = [*sys.argv[1:], "--stack", stack, "--folder", folder]
            codes.append(subprocess.call([*unshare, sys.executable, "-m", __spec__.name, *flags]))
    return not any(codes)


if __name__ == "__main__":
    sys.exit(not main())
