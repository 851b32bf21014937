"""A real page tells the world whether its reader is here."""

from playwright.sync_api import expect

from apps.market import clock
from tests.fixtures.golems import begin_world, hatch, person

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_world_hurries_only_for_a_visible_page_that_is_touched(served, page):
    begin_world()
    clock.set_speed("auto")
    served.sign_in(page, hatch(owner=person()).owner)
    page.clock.install()
    page.goto(served.url("glossary:index"))
    line = page.locator("#world-clock")
    expect(line).to_contain_text("at 60× speed, while you are here")

    page.clock.fast_forward(121_000)
    expect(line).to_contain_text("in real time, while you are away")
    page.mouse.move(50, 50)
    expect(line).to_contain_text("at 60× speed")

    page.evaluate(SET_HIDDEN, True)
    expect(line).to_contain_text("in real time, while you are away")
    page.evaluate(SET_HIDDEN, False)

    page.get_by_role("button", name="Slow time down").dblclick()
    expect(line).to_contain_text("in real time, as you asked")
    page.reload()
    page.get_by_role("button", name="Speed time up").click()
    expect(line).to_contain_text("at 60× speed")
    assert clock.read().speed == 60
