"""Every golden hash, in stock Chromium and Firefox."""

import sys

from tests.bench.player import open_site
from tests.bench.report import Report


def main():
    report = Report()
    with open_site() as site:
        from tests.fixtures.player import render_in
        from tests.synth import golden

        cases = golden.recorded()["cases"]
        songs = {case["name"]: (golden.snapshot_of(case), case["seconds"]) for case in cases}
        for browser in ("chromium", "firefox"):
            hashes = render_in(browser, site, songs)
            same = sum(hashes[case["name"]] == case["pcm_sha256"] for case in cases)
            report.check(f"hashes equal in {browser}", same, same == len(cases), len(cases))
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
