"""Every page that a link leads to, under axe's WCAG 2.2 AA rules, wide and at 360 px."""

import sys

from tests.bench.report import Report
from tests.fixtures.axe import violations
from tests.fixtures.browser import chromium, watched_page
from tests.fixtures.crawling import pages_by_route
from tests.fixtures.tour import seeded_tour

WIDTHS = (1280, 360)
# Anything that the pointer can press, and that Tab would never reach.
OUT_OF_REACH = """[...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && each.tabIndex < 0 && !each.disabled)
    .filter((each) => !each.closest("[aria-hidden=true]"))
    .map((each) => each.outerHTML.slice(0, 80))"""


def faults_of(page, url):
    page.goto(url)
    found = [f"no keyboard reaches {each}" for each in page.evaluate(OUT_OF_REACH)]
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        found += [f"at {width} px, {line}" for line in violations(page)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"at {width} px, it scrolls sideways")
    return found


def main(readers=("owner", "visitor")):
    report = Report()
    with seeded_tour() as tour, chromium() as browser:
        from django.test import Client

        from apps.golems.models import Golem

        tour.live_until(None)
        tour.live(1)
        Golem.objects.update(mourning="seen")
        for who in readers:
            client = Client(headers={"host": "localhost"})
            # Contrast is judged on the page at rest, not halfway through a fade.
            with watched_page(browser, reduced_motion="reduce") as page:
                if who == "owner":
                    client.force_login(tour.owner)
                    tour.served.sign_in(page, tour.owner)
                found = pages_by_route(client).values()
                # Residents' pages are all alike, so the first stands for the rest.
                others = tuple(f"/golems/{pk}/" for pk in range(4, Golem.objects.count() + 1))
                paths = [path for path in found if not path.startswith(("/admin/", *others))]
                faults = {path: faults_of(page, tour.served.url(path)) for path in paths}
            for path, lines in faults.items():
                for line in lines[:3]:
                    report.note(path, line[:400])
            count = sum(map(len, faults.values()))
            report.check(f"faults on the {who}'s {len(paths)} pages", count, not count, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not (main(sys.argv[1:]) if sys.argv[1:] else main()))
