"""What must be in view on a narrow screen."""

from playwright.sync_api import expect

from tests.fixtures.axe import violations
from tests.fixtures.browser import follow_menu, wait_for_page, watched_page
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire

PHONE = {"width": 360, "height": 740}
NAME = "W" * 40
# The links that lead from the Hearth to each common task, and the words that are then on the page.
TASKS = [
    (["Talk"], "Ask Ember"),
    (["Money"], "Vault"),
    (["Lifespan"], "left, as things stand"),
    (["Mind"], "Journal"),
    (["Mind", "Beliefs"], "What it believes"),
    (["Art"], "yours to sell"),
    (["Care"], "Change its risk"),
    (["Care", "Write a rule to teach it"], "Teach Ember"),
    (["My Golems", "Hatch another"], "Give it a name and a purse"),
    (["My Golems", "Questions"], "without your leave"),
    (["Settings"], "You are signed in as"),
    (["Settings", "Notifications"], "Telegram"),
    (["Settings", "API keys"], "Make a key"),
]


def test_the_way_in_a_pause_and_a_long_name_all_fit(browser, served):
    begin_world()
    owner = person()
    golem, other = hatch(NAME, owner), hatch(NAME, owner)
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as page:
        page.goto(served.url("gallery:index"))
        expect(page.get_by_role("link", name="Sign in")).to_be_in_viewport(ratio=1)

        served.sign_in(page, owner)
        page.goto(served.url("hearth:index", golem.pk))
        for name in ("Talk", "Care"):
            box = page.get_by_role("link", name=name, exact=True).bounding_box()
            assert box["y"] + box["height"] == PHONE["height"]
            assert min(box["width"], box["height"]) >= 44
        follow_menu(page, "Care")
        page.get_by_role("button", name="Pause trading").click()
        expect(page.get_by_text("will stop buying")).to_be_in_viewport(ratio=1)
        assert violations(page) == []
        follow_menu(page, "Home")
        live_for(1)
        expect(page.locator("#stage")).to_contain_text("Its trading is paused.")

        other = retire(other)
        expect(page.locator(".toast.critical")).to_be_in_viewport(ratio=1)
        toast, bar = (page.locator(each).bounding_box() for each in (".toast.critical", ".places"))
        assert toast["y"] + toast["height"] <= bar["y"]

        page.goto(served.url("hatch:index"))
        overflows = "all => all.map((each) => each.scrollWidth - each.clientWidth)"
        assert page.locator("#expectations .scrolls").evaluate_all(overflows) == [0, 0]

        hatch(NAME, owner, other)
        page.goto(served.url("lineage:index", other.pk))
        edges = page.locator(".paired :is(h3, dd)").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().left + each.scrollWidth)"
        )
        assert max(edges) <= PHONE["width"]


def test_an_owner_teaches_in_plain_english_sees_the_refusal_and_finds_the_way_back(browser, served):
    begin_world()
    golem = hatch("Ember", person(toasts="none"))
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as page:
        served.sign_in(page, golem.owner)
        page.goto(served.url("rules:index") + f"?golem={golem.pk}")
        wait_for_page(page)
        page.get_by_label("Buy when").fill("the price drops 2% in an hour")
        with page.expect_response(lambda response: "?golem=" in response.url):
            page.get_by_role("button", name="Teach it").click()
        expect(page.get_by_role("button", name="Yes, use that")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Yes, use that").click()
        expect(page.get_by_label("Buy when")).to_have_value("change(1) < -2%")
        assert violations(page) == []
        page.get_by_role("button", name="Teach it").click()
        expect(page.get_by_text("Ember takes up")).to_be_in_viewport()

        page.goto(served.url("my_settings:index"))
        page.get_by_label("Back to your Golem").get_by_role("link", name="Ember").click()
        expect(page.get_by_role("link", name="after all costs")).to_be_in_viewport(ratio=1)


def test_common_tasks_are_two_taps_from_the_hearth_without_javascript(browser, served):
    begin_world()
    golem = hatch("Ember", person())
    with watched_page(browser, viewport=PHONE, java_script_enabled=False) as page:
        served.sign_in(page, golem.owner)
        for links, words in TASKS:
            page.goto(served.url("hearth:index", golem.pk))
            expect(page.get_by_text("It needs nothing from you")).to_be_in_viewport(ratio=1)
            expect(page.get_by_role("link", name=links[0], exact=True)).to_be_in_viewport(ratio=1)
            for name in links:
                page.get_by_role("link", name=name, exact=True).click()
            expect(page.get_by_role("main")).to_contain_text(words)
