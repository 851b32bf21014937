"""An unlock and a ceremony, as an owner meets them."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from apps.achievements import log_reader
from apps.achievements.models import Promotion, Unlock
from apps.golems import looks
from tests.fixtures.axe import violations
from tests.fixtures.browser import wait_for_page
from tests.fixtures.golems import begin_world, hatch, live_for, person
from tests.portal.test_achievements import earn

PEAKS = """async () => {
  const { play } = await import("/static/js/achievements/chime.js");
  const heard = [];
  for (const rarity of ["common", "uncommon", "rare", "epic", "legendary"]) {
    const context = new OfflineAudioContext(1, 4 * 22050, 22050);
    play(context, rarity);
    const samples = (await context.startRendering()).getChannelData(0);
    const energy = samples.reduce((sum, x) => sum + x * x, 0);
    heard.push([energy, samples.reduce((peak, x) => Math.max(peak, x))]);
  }
  return heard;
}"""
# As if a pointer rested on each, so that it goes only when something dismisses it.
HOLD_EACH_OPEN = """new MutationObserver(() => {
  for (const honour of document.querySelectorAll(".honour")) {
    honour.dispatchEvent(new Event("pointermove"));
    honour.matches = (what) => /:hover/.test(what) || Element.prototype.matches.call(honour, what);
  }
}).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def golem(page, served):
    begin_world()
    golem = hatch(owner=person())
    served.sign_in(page, golem.owner)
    page.add_init_script(HOLD_EACH_OPEN)
    return golem


@pytest.mark.moving
def test_an_unlock_arrives_live_spares_typing_and_opens_again(page, served, golem):
    page.goto(served.url("achievements:index") + "?view=search")
    overlay, search = page.locator(".honour"), page.get_by_role("searchbox")
    search.focus()
    live_for(1)
    with transaction.atomic():  # or the page might be given one of the others
        log_reader.sweep()
        Unlock.objects.exclude(key="first_breath").delete()

    expect(overlay).to_contain_text("First Breath")
    expect(overlay).to_contain_text("Common · 1 of 1 owner")
    page.keyboard.type("breath")
    expect(overlay).to_have_count(0)
    expect(search).to_have_value("breath")

    page.keyboard.press("Enter")
    page.wait_for_url("**=breath**")
    wait_for_page(page)
    page.locator("#roll").get_by_role("link", name="First Breath").click()
    page.get_by_role("button", name="Open it again").press("Enter")
    expect(overlay).to_contain_text("First Breath")
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(overlay).to_have_count(0)
    assert page.url.endswith("/first_breath/")

    energies, peaks = zip(*page.evaluate(PEAKS), strict=True)
    assert 0 < energies[0] < energies[1] < energies[2] < energies[3] < energies[4]
    assert max(peaks) < 0.7


def test_they_wait_behind_a_dialog_and_come_in_turn(page, served, golem):
    earn(golem, "sage")
    Promotion.objects.create(golem=golem, tier=2, at=golem.born_at)
    looks.raise_reputation(golem.pk, 2)
    page.goto(served.url("glossary:index"))
    overlay = page.locator(".honour")
    expect(overlay).to_contain_text("Sage")

    page.get_by_role("button", name="Go to…").click()
    expect(overlay).to_have_count(0)
    page.keyboard.press("Escape")
    expect(overlay).to_contain_text("Sage")

    page.keyboard.press("a")
    expect(page.locator("h1")).to_have_text("Achievements")
    overlay.get_by_role("link", name="Its reputation").click()
    expect(page.locator("h1")).to_have_text("Novice")
    expect(overlay).to_have_count(0)
