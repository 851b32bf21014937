"""A default world after its prologue: its speed and cost unwatched, and then with two owners."""

import sys
import tempfile
import time
from pathlib import Path

from tests.bench.report import Report
from tests.fixtures.member import Member
from tests.fixtures.portal import Portal, wait_until

SETTLING_SECONDS, UNWATCHED_SECONDS, WATCHED_SECONDS = 40, 300, 40
REPORT_GAP_SECONDS = 10  # as a page's


def world_time(portal):
    return portal.rows("select now from market_worldclock")[0][0]


def processor_seconds(portal):
    return {each.pid: sum(each.cpu_times()[:4]) for each in portal.processes()}


def speed_with(portal, members, seconds):
    def report():
        for member in members:
            fields, ours = {"tab": "one", "idle_seconds": 0}, {"Bardo-Presence": "1"}
            answer = member.session.post(f"{portal.url}/pace/presence/", fields, headers=ours)
            answer.raise_for_status()

    report()
    began, world_began = time.monotonic(), world_time(portal)
    for _ in range(seconds // REPORT_GAP_SECONDS):
        time.sleep(REPORT_GAP_SECONDS)
        report()
    return (world_time(portal) - world_began) / (time.monotonic() - began)


def measure(portal, report):
    wait_until(lambda: portal.rows("select prologue_ends_at from world_house") == [(None,)], 1200)
    wait_until(lambda: not portal.rows("select 1 from golems_intent where status = 'pending'"), 300)
    time.sleep(SETTLING_SECONDS)

    began, before = time.monotonic(), processor_seconds(portal)
    speed = speed_with(portal, [], UNWATCHED_SECONDS)
    spent = {pid: now - before.get(pid, 0) for pid, now in processor_seconds(portal).items()}
    shares = {pid: seconds / (time.monotonic() - began) for pid, seconds in spent.items()}
    share = sum(shares.values())
    report.check("speed, unwatched", f"{speed:.3f}", abs(speed - 1) < 0.02, "1")
    report.check("processor, unwatched", f"{share:.1%} of a core", share < 0.05, "under 5%")
    for name, pid in {"supervisor": portal.process.pid, **portal.record()["children"]}.items():
        report.note(f"  {name}", f"{shares[pid]:.1%}")
    report.note("living Golems", portal.rows("select count(due_at) from golems_mind")[0][0])

    owners = [Member(portal, name) for name in ("first", "second")]
    for owner in owners:
        owner.hatch()
    speed = speed_with(portal, owners[:1], WATCHED_SECONDS)
    report.check("speed, with one of two owners here", f"{speed:.2f}", speed < 1.1, "1")
    speed = speed_with(portal, owners, WATCHED_SECONDS)
    report.check("speed, with both here", f"{speed:.1f}", abs(speed - 60) < 6, "60")


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        with portal.up("--residents", "20", "--speed", "auto"):
            measure(portal, report)
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
