"""A long run of Schemathesis on a real portal, whose Golem lives meanwhile."""

import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import requests

from tests.bench.report import Report
from tests.fixtures.fuzzing import fuzz
from tests.fixtures.member import Member
from tests.fixtures.portal import Portal, wait_until

EXAMPLES = 50
RULE = {"name": "Dips", "buy": "rsi(14) < 40", "sell": "rsi(14) > 60"}


def growth(portal, path):
    """Of the web process, at the first request for `path`."""
    web = next(
        each
        for each in portal.processes()[::-1]
        if any(socket.laddr.port == portal.port for socket in each.net_connections())
    )
    before = web.memory_info().rss
    portal.get(path)
    return f"{(web.memory_info().rss - before) / 1e6:.0f} MB"


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as name, Portal(Path(name) / "home").up() as portal:
        Member(portal, "keeper")
        key = portal.ask("api-key", "keeper", "--scope", "care")["key"]

        def post(path, **body):
            headers = {"Authorization": f"Bearer {key}"}
            return requests.post(f"{portal.url}/api/v1{path}", json=body, headers=headers).json()

        def lift_rate_limits():
            with closing(sqlite3.connect(portal.home / "portal.sqlite3", timeout=60)) as database:
                database.execute("DELETE FROM rate_limits")
                database.commit()

        report.note("memory for the API", growth(portal, "/api/v1/openapi.json"))
        report.note("and for MCP", growth(portal, "/mcp"))
        golem = post("/golems", name="Ember", rules=[RULE])["id"]
        post("/rules", rule=RULE)
        post("/backtests", rule=RULE)
        wait_until(lambda: portal.get("/tokens/1/").ok, 600)
        runs = {
            # Retiring is left to the second, so that the first has a living Golem throughout.
            "on a living Golem": (("--exclude-operation-id", "retire_golem"), {"golem_id": golem}),
            "with any ids": (("--phases", "coverage,stateful", "--max-examples", "10"), {}),
        }
        for title, (flags, fixed) in runs.items():
            flags = ("--seed", "1", "--max-examples", str(EXAMPLES), *flags)
            passed, output = fuzz(
                portal.url, key, Path(name), *flags, between=lift_rate_limits, **fixed
            )
            cases = re.search(r"\d+ generated.*", output)
            report.check(f"Schemathesis, {title}", cases and cases[0], passed, "no failure")
            if not passed:
                print(output)
        faults = portal.log.read_text().count("An API request failed")
        report.check("faults in the portal's log", faults, faults == 0, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
