"""Installing the portal, and its notifications, in the whole of Chromium.

Only `PushManager.subscribe` is stood in for, since the real one would ask Google's service.
"""

import json

import pytest
from playwright.sync_api import expect

from apps.engagement.models import Channel
from tests.fixtures.browser import chromium, wait_for_page, wait_in, watched_page
from tests.fixtures.golems import begin_world, person
from tests.fixtures.news import _certificate, certified, resolver, services  # noqa: F401

SUBSCRIBE = """
PushManager.prototype.subscribe = async ({ applicationServerKey, userVisibleOnly }) => {
  if (applicationServerKey.length !== 65 || !userVisibleOnly) throw new Error("refused");
  return %s;
};
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title, data }) => [title, data.path]);
}"""
# A script cannot tap a notification, nor open a window without a tap.
TAP = """async (path) => {
  await registration.showNotification("Tapped", { tag: "tapped", data: { path } });
  const [notification] = await registration.getNotifications({ tag: "tapped" });
  return new Promise((opened) => {
    clients.openWindow = opened;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:  # the shell has no notifications
        yield browser


def test_a_push_goes_from_the_button_to_a_notification_and_its_page(served, browser, services):  # noqa: F811
    begin_world()
    with watched_page(browser, permissions=["notifications"], reduced_motion="reduce") as page:
        page.add_init_script(SUBSCRIBE % services.form_for("push")["subscription"])
        served.sign_in(page, person())
        page.goto(served.url("news:index"))
        devtools = page.context.new_cdp_session(page)
        # Playwright's windows are private ones.
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["errors"] == []

        page.get_by_role("link", name="This device").click()
        page.get_by_role("button", name="Turn on notifications").click()
        expect(page.get_by_text("Sending a test…")).to_be_visible()
        (push,) = services.collect()
        expect(page.get_by_text("The test was delivered")).to_be_visible()

        registrations = []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: registrations.extend(event["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        (registration, *_) = wait_in(page, lambda: registrations)
        assert registration["scopeURL"] == served.origin + "/"
        delivery = {"origin": served.origin, "registrationId": registration["registrationId"]}
        devtools.send(
            "ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(push.data)}
        )
        shown = wait_in(page, lambda: page.evaluate(SHOWN))
        assert shown == [["A test from Bardo Portal", "/news/"]]

        (worker,) = page.context.service_workers
        assert worker.evaluate(TAP, "/decisions/") == served.url("/decisions/")
        assert worker.evaluate(TAP, "//elsewhere.test/") == served.origin
        assert not page.goto(served.url("my_settings:index")).from_service_worker
        page.locator("main").get_by_role("button", name="Sign out").click()
        page.wait_for_url(served.origin + "/")
        assert page.evaluate("caches.keys()") == []
    assert not Channel.objects.exists()


@pytest.mark.parametrize(
    ("browser_is", "words"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "by plain http"),
        ("delete window.PushManager; navigator.standalone = false", "needs iOS 16.4"),
    ],
)
def test_a_browser_that_cannot_is_told_why(served, browser, browser_is, words):
    begin_world()
    with watched_page(browser) as page:
        page.add_init_script(browser_is)
        served.sign_in(page, person())
        page.goto(served.url("news:add", "push"))
        wait_for_page(page)

        expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_role("button", name="Turn on notifications")).to_be_hidden()
