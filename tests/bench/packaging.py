"""`pip install` from this repository's git URL, and on to a token that plays. It takes HEAD."""

import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from tests.bench.report import Report
from tests.wheel import ROOT, hatch_and_listen, installed_portal


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.monotonic()
        venv.create(folder / "venv", with_pip=True)
        # With no constraints, as a user would have it.
        command = [folder / "venv/bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"]
        subprocess.run(command, cwd=folder, check=True)
        report.note("pip install", f"{time.monotonic() - began:.0f} s")

        portal, began = installed_portal(folder), time.monotonic()
        with portal.up():
            hatch_and_listen(portal)
            report.note("`bardo up` to the engine playing", f"{time.monotonic() - began:.0f} s")
            verdict = portal.ask("token", "verify", 1)
        report.check("the token verifies", verdict["ok"], verdict["ok"], "True")
        audit = portal.ask("audit")
        report.check("audit", audit["problems"], audit["ok"], "no problems")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
