"""The world, as a visitor wanders it and as an owner uses it."""

import json

from django.db import transaction
from playwright.sync_api import expect

from apps.golems.models import Golem
from tests.fixtures.browser import follow_menu, wait_for_page
from tests.fixtures.cached_worlds import restore_rows, save_rows
from tests.fixtures.commons import live_a_society, live_together


def society():
    with transaction.atomic():
        if not restore_rows(live_a_society):
            live_a_society()
            save_rows(live_a_society)
    return Golem.objects.order_by("pk")


def follow(page, name):
    link = page.get_by_role("link", name=name).first
    link.focus()
    page.keyboard.press("Enter")


def arrive(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    wait_for_page(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_visitor_wanders_the_world_by_keyboard_on_a_phone(page, served):
    _, moth, *_ = society()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(served.url("landing:index"))
    expect(page.locator(".lamp")).to_have_count(3)

    for link, heading in (
        ("See the world", "Solaris"),
        (str(moth.member.clade), str(moth.member.clade)),
        ("Shared beliefs", "Lethe"),
        ("When America is trading", "When America is trading"),
        ("Leaderboards", "Performance"),
        ("Warnings", "Bloodstains"),
    ):
        follow(page, link)
        arrive(page, heading)
    expect(page.locator(".stain-map .now")).to_be_visible()
    expect(page.get_by_role("link", name="† Ember")).to_be_visible()

    page.goto(served.url("solaris:index"))
    page.locator(f'.lamp a[href="{moth.get_absolute_url()}"] circle').click()
    arrive(page, "Moth")


def test_an_owner_equips_a_newborn_and_hides_it_from_one_who_is_watching(page, served, browser):
    ember, *_ = society()
    served.sign_in(page, ember.owner)
    page.goto(served.url("hatch:index"))
    page.get_by_label("Name").fill("Tallow")
    page.get_by_role("radio", name="Recommended").check()
    page.get_by_role("button", name="Hatch it").click()
    arrive(page, "Tallow")
    tallow = Golem.objects.get(name="Tallow")
    live_together(1)

    follow_menu(page, "My Golems", "Saved beliefs")
    expect(page.get_by_text("Equipped: Tallow, under test").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export it all").click()
    equips = [each["equips"] for each in json.loads(download.value.path().read_text())["entries"]]
    assert sum(map(len, equips)) == tallow.loans.count() > 0

    with browser.new_context(reduced_motion="reduce") as visitor:
        watching = visitor.new_page()
        with watching.expect_websocket() as opened:
            watching.goto(served.url("hearth:index", tallow.pk))
        page.goto(served.url("privacy:index", tallow.pk))
        page.get_by_label("Hide it altogether").check()
        with opened.value.expect_event("close"):
            page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Tallow is hidden")).to_be_visible()
        assert watching.reload().status == 404
