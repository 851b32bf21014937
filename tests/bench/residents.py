"""Fifty Residents at the default speed: whether the world clock keeps up."""

import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

from tests.bench.report import Report
from tests.fixtures.portal import Portal, wait_until

RESIDENTS, SPEED = 50, 60


def world_seconds(portal):
    return datetime.fromisoformat(portal.get("/healthz").json()["world"]["time"]).timestamp()


def count(portal, rows):
    return portal.rows(f"select count(*) from {rows}")[0][0]


def processor_seconds(portal):
    return sum(sum(process.cpu_times()[:2]) for process in portal.processes())


def main(seconds=450):
    """They are born together, so their milestones and first dreams come in bursts."""
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        with portal.up():
            pass  # begun empty, so that it has no prologue
        with portal.up("--residents", str(RESIDENTS)):
            minted = "nfts_token where state = 'minted'"
            wait_until(lambda: count(portal, minted) >= RESIDENTS, 600)
        # Started again, so that the wait for fifty births is not made up in what is measured.
        with portal.up("--residents", str(RESIDENTS)):
            began, first, used = time.monotonic(), world_seconds(portal), processor_seconds(portal)
            behind = []
            while (passed := time.monotonic() - began) < seconds:
                behind.append(passed - (world_seconds(portal) - first) / SPEED)
                time.sleep(2)
            cores = (processor_seconds(portal) - used) / passed
            memory = sum(process.memory_info().rss for process in portal.processes()) / 1e6
            tokens = count(portal, minted) - RESIDENTS
            living = count(portal, "golems_golem where died_at is null")

    speed = SPEED * (1 - behind[-1] / passed)
    report.check("mean speed", f"{speed:.1f}× over {passed:.0f} s", speed >= 0.98 * SPEED, "60×")
    report.note("furthest behind the real clock", f"{max(behind):.0f} s")
    report.note("meanwhile", f"{living} living, {tokens} mints, {cores:.2f} cores, {memory:.0f} MB")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
