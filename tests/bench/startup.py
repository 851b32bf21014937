"""How soon `bardo up` serves its first page, and how much memory it then idles in."""

import sys
import tempfile
import time
from pathlib import Path

from tests.bench.report import Report
from tests.fixtures.portal import Portal, wait_until


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        for home in ("a new home", "a home that has lived"):
            began = time.monotonic()
            with portal.up("--residents", "1"):
                assert portal.get("/").ok
                seconds = time.monotonic() - began
                report.check(f"first page, {home}", f"{seconds:.1f} s", seconds <= 15, "15 s")
                # By now every process has loaded all that it ever will.
                wait_until(lambda: portal.get("/tokens/1/").ok and portal.get("/golems/1/").ok)
                time.sleep(5)
                spent = -sum(sum(each.cpu_times()[:2]) for each in portal.processes())
                time.sleep(20)
                spent += sum(sum(each.cpu_times()[:2]) for each in portal.processes())
                megabytes = sum(each.memory_info().rss for each in portal.processes()) / 1e6
                report.check(
                    "  all processes' RSS", f"{megabytes:.0f} MB", megabytes < 1000, "1 GB"
                )
                report.note(
                    "  processor, with one Golem at speed 60", f"{spent / 20:.0%} of a core"
                )
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
