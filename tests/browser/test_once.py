"""Double taps, lost replies and slow links, against the real server."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import pytest
import requests
from django.db import transaction
from playwright.sync_api import expect

from apps.common.models import Submission
from tests.fixtures.browser import SECOND_TAP_MS, wait_for_page, wait_in, watched_page
from tests.fixtures.golems import begin_world, hatch, person
from tests.fixtures.portal import wait_until
from tests.fixtures.served import web_server

PHONE = {"width": 360, "height": 740}
FED = "$10.00 is on its way to Ember."
# Each tap says when it was made, so that a busy machine cannot stretch the time between two.
TAPS = """() => {
  window.tapAt = (value, within = "#feed") => {
    Object.defineProperty(SubmitEvent.prototype, "timeStamp", { value, configurable: true });
    document.querySelector(`${within} button`).click();
  };
}"""


@pytest.fixture
def golem(served):
    begin_world()
    return hatch("Ember", person())


@pytest.fixture
def phone(browser, served, golem):
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as page:
        served.sign_in(page, golem.owner)
        page.goto(served.url("care:index", golem.pk))
        yield page


def meals(golem):
    return golem.inbox.filter(kind="feed").count()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hold(page, pattern):
    """Requests wait in the list until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def lose_the_reply(page, pattern):
    page.route(pattern, lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)


def test_two_taps_feed_once_and_leave_care_in_view_and_a_later_tap_feeds_again(phone, golem):
    button(phone, "Feed").scroll_into_view_if_needed()
    top = button(phone, "Feed").bounding_box()["y"]
    phone.evaluate(TAPS)
    phone.evaluate("tapAt(1000), tapAt(1060)")  # the second lands on the same page
    expect(phone.get_by_text(FED)).to_be_in_viewport()
    wait_for_page(phone)
    phone.evaluate("tapAt(1120)")  # and on a fast connection, on the next
    wait_for_page(phone)
    assert meals(golem) == 1
    assert button(phone, "Feed").bounding_box()["y"] == pytest.approx(top, abs=2)

    phone.evaluate("tapAt(1520)")
    wait_until(lambda: meals(golem) == 2)

    wait_for_page(phone)
    phone.evaluate("tapAt(3000, '#pause')")
    expect(button(phone, "Resume trading")).to_be_visible()
    wait_for_page(phone)
    phone.evaluate("tapAt(3120, '#pause')")
    wait_for_page(phone)
    assert golem.inbox.filter(kind="pause").count() == 1


def test_a_lost_reply_is_not_called_a_failure_and_the_retry_is_safe(phone, golem):
    lose_the_reply(phone, "**/feed/")
    button(phone, "Feed").click()
    expect(phone.get_by_text("may or may not have been done")).to_be_in_viewport()
    button(phone, "Feed").click(delay=SECOND_TAP_MS)

    expect(phone.get_by_text(FED)).to_be_in_viewport()
    assert meals(golem) == 1


def test_a_command_whose_reply_is_lost_is_heard_once(phone, golem, served):
    phone.goto(served.url("talk:index", golem.pk))
    wait_for_page(phone)
    box = phone.locator("input[name=say]")
    lose_the_reply(phone, "**/talk/")
    box.fill("/feed 10")
    box.press("Enter", delay=SECOND_TAP_MS)
    expect(phone.get_by_text("No answer came")).to_be_visible()
    box.press("Enter", delay=SECOND_TAP_MS)
    expect(phone.locator("#turns").get_by_text(FED)).to_have_count(1)
    assert meals(golem) == 1

    box.fill("/feed 10")
    box.press("Enter")
    expect(phone.locator("#turns").get_by_text(FED)).to_have_count(2)


def test_the_last_link_wins_and_an_overtaken_form_is_still_answered(phone, golem):
    feeding = hold(phone, "**/feed/")
    slow = hold(phone, "**/gallery/")
    button(phone, "Feed").click()
    phone.get_by_role("link", name="Promises").click()
    expect(phone.get_by_role("heading", level=1)).not_to_have_text("Care")
    wait_in(phone, lambda: feeding).pop().continue_()
    expect(phone.get_by_text(FED)).to_be_in_viewport()
    assert phone.url.endswith("/promises/")

    last = hold(phone, "**/glossary/")
    phone.get_by_role("link", name="Market", exact=True).click()
    wait_in(phone, lambda: slow)
    with phone.expect_event("requestfailed", lambda request: "/gallery/" in request.url):
        phone.get_by_role("link", name="Glossary").click()
        wait_in(phone, lambda: last)
        slow.pop().continue_()
    last.pop().continue_()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Glossary")


def test_without_a_script_a_hang_up_a_crowd_and_another_process_still_feed_once(
    phone, golem, served
):
    form = phone.evaluate("() => [...new FormData(document.querySelector('#care form'))]")
    body, url = urlencode(dict(form)), served.url("care:feed", golem.pk)
    headers = {
        "Cookie": "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies()),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    phone.close()

    def post(url):
        answer = requests.post(url, body, headers=headers, allow_redirects=False, timeout=60)
        return answer.status_code, answer.headers["Location"], "messages" in answer.cookies

    # The database is locked meanwhile, so the sender is sure to have gone before the view runs.
    with transaction.atomic():
        where = urlsplit(url)
        lines = {"Host": where.netloc, "Content-Length": len(body), **headers}.items()
        head = "".join(f"{name}: {value}\r\n" for name, value in lines)
        with socket.create_connection((where.hostname, where.port)) as sender:
            sender.sendall(f"POST {where.path} HTTP/1.1\r\n{head}\r\n{body}".encode())
            sender.settimeout(0.5)
            with suppress(TimeoutError):
                sender.recv(1)
    wait_until(Submission.objects.exists)
    fed = (302, f"/golems/{golem.pk}/care/", True)
    assert post(url) == fed
    assert Submission.objects.get().answer is not None

    body = body.replace("amount=10", "amount=20")
    with web_server() as other, ThreadPoolExecutor(6) as crowd:
        assert list(crowd.map(post, [url, other.url("care:feed", golem.pk)] * 3)) == [fed] * 6
    assert meals(golem) == 2
