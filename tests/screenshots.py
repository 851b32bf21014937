"""`make screenshots`: the pictures in docs/images, from one seeded life, thriving to terminal."""

import io
from pathlib import Path

from PIL import Image

from tests.fixtures.browser import chromium, watched_page
from tests.fixtures.tour import seeded_tour

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


def main():
    with seeded_tour() as tour, chromium() as browser:

        def shoot(name, route, *arguments, viewport=DESKTOP, settling_ms=3500):
            # Overlays wait for their owner, and would cover the page.
            from apps.achievements.models import Promotion, Unlock

            for announcement in (Unlock, Promotion):
                announcement.objects.update(announced=True)
            with watched_page(browser, viewport=viewport, timezone_id="UTC") as page:
                tour.served.sign_in(page, tour.owner)
                page.goto(tour.served.url(route, *arguments))
                page.wait_for_timeout(settling_ms)
                picture = Image.open(io.BytesIO(page.screenshot()))
            picture.save(FOLDER / f"{name}.webp", quality=72)
            print(name, flush=True)

        ember = tour.ember.pk
        tour.live(26)
        tour.live_until("thriving")
        shoot("thriving", "hearth:index", ember)
        shoot("phone", "hearth:index", ember, viewport=PHONE)
        for phase in ("stable", "conservation", "declining", "terminal"):
            tour.live_until(phase)
            shoot(phase, "hearth:index", ember)
        shoot("corridor", "mortality:index", ember, settling_ms=12_000)  # it is engraved in slices
        shoot("solaris", "solaris:index")
        tour.live_until(None)
        tour.live(1)
        type(tour.ember).objects.update(mourning="seen")
        shoot("memorial", "memorial:index", ember)
        shoot("achievements", "achievements:index")


if __name__ == "__main__":
    main()
