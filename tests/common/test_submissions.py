"""A form is done once, however often it is posted."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.template import engines
from django.test import Client
from django.urls import reverse

from apps.accounts.models import User
from apps.common.models import Submission
from apps.common.submissions import middleware, records
from apps.golems import inbox
from apps.trials.models import Trial

POSTED_FORM = re.compile(r"<form\b[^>]*method=\"(?:post|\{\{)[^>]*>.*?</form>", re.DOTALL | re.I)


def hidden_fields(page):
    """Those of its first form."""
    found = re.findall(r'name="(form_key|csrfmiddlewaretoken)" value="([^"]+)"', page.text)
    return dict(found[:2])


def feed(people, form, amount="10", **options):
    url = reverse("care:feed", args=[people.golem.pk])
    return people.owner.post(url, form | {"amount": amount}, **options)


def hearth(people):
    return people.owner.get(people.golem.get_absolute_url())


def meals(people):
    return [letter.data["amount"] // 10**6 for letter in people.golem.inbox.filter(kind="feed")]


def grow_older(by):
    Submission.objects.update(received_at=F("received_at") - by)


def test_every_posted_form_in_the_templates_is_given_a_key():
    forms = [
        (path.name, form)
        for path in Path(settings.SITE_DIR, "templates").rglob("*.html")
        for form in POSTED_FORM.findall(path.read_text())
    ]
    assert len(forms) > 40
    # allauth's own templates put the tag in the slot of this one.
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == ["form.html"]

    drawn = engines["django"].from_string("{% csrf_token %}" * 2).render({"csrf_token": "x"})
    assert len(set(re.findall(r'name="form_key" value="(.{22})"', drawn))) == 2


@pytest.mark.parametrize("first_reply_is_lost", [True, False])
def test_a_repeat_gets_the_first_answer_and_one_notice(people, first_reply_is_lost):
    form = hidden_fields(hearth(people))
    first = feed(people, form)
    if first_reply_is_lost:
        del people.owner.cookies["messages"]
    again = feed(people, form)

    assert (again.status_code, again.url) == (first.status_code, first.url)
    assert re.findall(r'class="notice \w+">([^<]*)', hearth(people).text) == [
        "$10.00 is on its way to Ember."
    ]
    assert meals(people) == [10]


def test_a_new_page_another_amount_or_no_key_is_a_new_act(people):
    form = hidden_fields(hearth(people))
    feed(people, form)
    feed(people, form, "20")
    feed(people, hidden_fields(hearth(people)))
    for _ in range(2):
        feed(people, {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"]}, "5")

    assert sorted(meals(people)) == [5, 5, 10, 10, 20]


def test_a_late_repeat_says_that_it_was_not_done_again(people):
    form = hidden_fields(hearth(people))
    feed(people, form, follow=True)
    grow_older(timedelta(days=1))

    assert middleware.REPEATED in feed(people, form, follow=True).text
    assert meals(people) == [10]


@pytest.mark.parametrize("fault", [RuntimeError, SystemExit], ids=["an error", "a kill"])
def test_an_act_that_broke_off_is_not_done_again_nor_called_done(people, monkeypatch, fault):
    def post_and_fail(golem, letter):
        inbox.post(golem.pk, letter)
        raise fault

    form = hidden_fields(hearth(people))
    monkeypatch.setattr(inbox, "post_from_person", post_and_fail)
    with pytest.raises(fault):
        feed(people, form)
    grow_older(records.PATIENCE)
    feed(people, form)

    assert middleware.UNCERTAIN in hearth(people).text
    assert meals(people) == [10]


def test_files_are_part_of_what_is_asked(people):
    form = hidden_fields(people.owner.get("/trials/"))
    form |= {"strategy": "momentum", "risk": "balanced", "funding": 50, "start": "2024-01-02"}
    for most in (900, 900, 800):
        file = SimpleUploadedFile("golem.toml", b"[safety]\nmax_position_bps = %d" % most)
        people.owner.post("/trials/", form | {"days": 1, "settings_file": file})

    assert sorted(run.config.safety.max_position_bps for run in Trial.objects.all()) == [800, 900]


@pytest.mark.parametrize("first_reply_is_lost", [True, False])
def test_signing_up_twice_signs_in_once(people, first_reply_is_lost):
    browser, password = Client(enforce_csrf_checks=True), "a long enough phrase"
    form = hidden_fields(browser.get("/accounts/signup/"))
    form |= {"username": "newcomer", "password1": password, "password2": password}
    before = browser.cookies.output(attrs=[], header="", sep=";")
    first = browser.post("/accounts/signup/", form)
    if first_reply_is_lost:
        browser.cookies.clear()
        browser.cookies.load(before)

    assert browser.post("/accounts/signup/", form).url == first.url
    assert "Sign out newcomer" in browser.get(first.url).text
    assert User.objects.filter(username="newcomer").count() == 1
    assert Client(enforce_csrf_checks=True).post("/accounts/signup/", form).status_code == 403


def test_an_answer_is_given_to_no_other_browser_and_is_stored_unreadable(people):
    form = hidden_fields(hearth(people))
    feed(people, form)
    url = reverse("care:feed", args=[people.golem.pk])

    assert people.stranger.post(url, form | {"amount": "10"}).status_code == 403
    assert b"Ember" not in bytes(Submission.objects.get().answer)


def test_only_recent_submissions_are_kept(people, monkeypatch):
    feed(people, {"form_key": "old"})
    grow_older(records.KEPT_FOR)
    feed(people, {"form_key": "a"})
    assert Submission.objects.count() == 1

    monkeypatch.setattr(records, "MOST_KEPT", 2)
    for key in "bcd":
        feed(people, {"form_key": key})
    assert Submission.objects.count() == 2
