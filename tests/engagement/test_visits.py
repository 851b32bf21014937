"""What is new to an owner, through the pages."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.accounts.models import User
from apps.engagement.checkin import reviews, visits
from apps.engagement.checkin.absence import HIGHLIGHTS
from apps.engagement.checkin.sections import SECTIONS
from apps.engagement.models import Bookmark
from apps.golems import inbox
from apps.golems.mind.protocol.letters import Steer
from apps.golems.models import Golem
from tests.fixtures.golems import hatch, live_for
from tests.fixtures.household import go_away, words_of

REFRESH, BACK = {"Bardo-Refresh": "1"}, {"HX-History-Restore-Request": "true"}


def look(household, section="hearth", headers=None):
    return household.owner.get(
        reverse(f"{section}:index", args=[household.golem.pk]), headers=headers
    )


def test_a_mark_stays_until_its_own_section_is_read_and_returns_with_news(household):
    golem = household.golem
    assert {"hearth", "days", "grimoire", "playbook", "dreams", "spectre"} <= visits.unread(golem)
    assert '<span class="unread">Mind<' in look(household).text

    dreams = look(household, "dreams").text
    assert '<span class="unread">Beliefs<' in dreams
    assert '<span class="unread">Dreams<' not in dreams
    assert "grimoire" in visits.unread(golem)
    for section in SECTIONS:
        look(household, section)
    assert visits.unread(golem) == set()

    live_for(9)
    assert "dreams" in visits.unread(golem)
    assert "days" not in visits.unread(golem)


def test_time_away_is_one_summary_with_true_figures(household):
    look(household)
    before = household.golem.vitals
    go_away()
    live_for(16)
    after = Golem.objects.get(pk=household.golem.pk).vitals
    page = look(household)
    away = page.context["away"]

    assert f"had {after.counts.dreams - before.counts.dreams} dreams" in words_of(page)
    assert f"tested {after.counts.predictions - before.counts.predictions:,} " in away.sentence
    assert (away.earned, away.pnl) == (after.nav - before.nav, after.pnl - before.pnl)
    assert len(away.highlights) <= HIGHLIGHTS < away.events
    assert all(event.at > before.at for event, _ in away.highlights)

    live_for(1)
    assert look(household, headers=REFRESH).context["away"] == away
    again = look(household).context
    assert again["away"] == away
    assert not {each.event for each in again["feed_items"]} & dict(away.highlights).keys()
    go_away()
    assert look(household, headers=BACK).context["away"] == away
    go_away()
    assert "away" not in look(household).context


def test_a_refresh_with_no_news_writes_nothing(household):
    look(household)
    with CaptureQueriesContext(connection) as queries:
        look(household, headers=REFRESH)

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_visitor_reads_nothing_on_the_owners_behalf(household):
    page = household.visitor.get(household.golem.get_absolute_url())

    assert not Bookmark.objects.exists()
    assert not any(sign in page.text for sign in ('class="unread"', "Daily card", 'id="nav"'))


@pytest.mark.parametrize(
    ("choice", "shown"), [("shares_nav", 'id="nav"'), ("shares_dreams", "Its latest dream")]
)
def test_a_visitor_sees_what_the_owner_shares(household, choice, shown):
    url = household.golem.get_absolute_url()
    assert shown not in household.visitor.get(url).text
    Golem.objects.update(**{choice: True})
    assert shown in household.visitor.get(url).text


def test_a_newborn_keeps_the_promises_of_its_hearth(household):
    household.golem = hatch("Newt", household.golem.owner)
    told = {each.title: each for each in look(household).context["prospects"]}
    assert not any(each.done for each in told.values())

    live_for(-(-told["Its first dream"].seconds // 3600) + 1)  # and an hour to wake in
    done = {each.title for each in look(household).context["prospects"] if each.done}
    assert {"Its first heartbeat", "Its first look back", "Its first dream"} <= done
    assert "Its first daily card" not in done


def test_a_steer_shows_its_answer_and_then_its_effect(household):
    def steer(choice):
        household.owner.post(reverse("care:steer", args=[household.golem.pk]), {"choice": choice})
        live_for(3)
        return look(household, "care")

    page = steer("curious")
    effect = page.context["vitals"].steer_effect
    assert "I will think more for a day" in words_of(page)
    assert "Curious for 3 hours" in words_of(page)
    assert effect.thinking > 0 < effect.usual_thinking
    assert "on thought, against my usual $" in words_of(steer("steady"))


def test_talk_is_marked_by_the_answer_to_a_command_given_there(household):
    golem = household.golem
    inbox.post(golem.pk, Steer(choice="bold"))
    live_for(1)
    assert "talk" not in visits.unread(golem)

    household.owner.post(
        reverse("talk:index", args=[golem.pk]), {"say": "/steer careful"}, follow=True
    )
    live_for(1)
    assert '<span class="unread">Talk<' in look(household).text
    look(household, "talk")
    assert "talk" not in visits.unread(golem)


def test_a_memorial_is_marked_until_its_owner_has_been(household):
    assert "memorial" in visits.unread(household.parent)
    household.owner.get(reverse("memorial:index", args=[household.parent.pk]))
    assert "memorial" not in visits.unread(household.parent)


def test_a_week_s_review_greets_the_owner_once_on_their_return(household, monkeypatch):
    monkeypatch.setattr(reviews, "WEEK_DAYS", 2)

    def greets(**how):
        return 'id="review"' in look(household, **how).text

    assert not greets()
    go_away()
    assert not greets(headers=REFRESH)
    User.objects.update(toasts="none")
    assert not greets()
    User.objects.update(toasts="high")
    assert greets()
    go_away()
    assert not greets()

    Bookmark.objects.update(week_reviewed=0)
    household.owner.get(reverse("days:week", args=[household.golem.pk, 1]))
    assert not greets()


def test_a_bookmark_stored_under_a_sections_old_name_is_kept(household):
    golem = household.golem
    for section in ("spectre", "art", "golem_settings"):
        look(household, section)
    unread = visits.unread(golem)
    for old, new in {"body": "spectre", "artist": "art", "config": "golem_settings"}.items():
        assert golem.bookmarks.filter(section=new).update(section=old)

    import_module("apps.engagement.migrations.0008_section_names").rename_sections(apps, None)

    assert visits.unread(golem) == unread
    assert {each.section for each in golem.bookmarks.all()} >= {"spectre", "art", "golem_settings"}
