"""Quiet hours, the morning digest and met price alerts, by the owner's own clock."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.accounts.models import User
from apps.engagement.models import PriceAlert, Subscription
from apps.engagement.news import hours
from apps.golems.mind.protocol.events.life import PhaseChanged
from apps.golems.models import Mind
from apps.market import history
from tests.engagement.test_mail import ask_leave, happen
from tests.engagement.test_price_alerts import coming_closes
from tests.fixtures.golems import hatch, live_for, retire
from tests.fixtures.household import go_away, words_of
from tests.fixtures.news import send_all

KATHMANDU = ZoneInfo("Asia/Kathmandu")  # 5:45 ahead
NIGHT = {"act": "hours", "quiet_from": 22, "quiet_until": 7, "digest_hour": 8}
PAGE = {"Accept": "text/html"}


@pytest.fixture
def at(people, wall):
    """Sets the real time, as the owner's browser has it."""
    people.owner.cookies["zone"] = KATHMANDU.key

    def set_time(day, hour, minute=0):
        wall.moment = datetime(2024, 6, day, hour, minute, tzinfo=KATHMANDU).astimezone(UTC)

    set_time(10, 12)
    return set_time


def titles(services):
    return [each.data["title"] for each in services.collect()]


def set_phase(golem, phase):
    mind = Mind.objects.filter(pk=golem.pk)
    mind.update(vitals=mind.get().vitals | {"phase": phase})


def test_quiet_hours_hold_news_and_then_send_what_still_matters(people, services, at):
    golem, topics = people.golem, ["death", "decision", "near_death"]
    channel = services.add(people.owner, "ntfy", topics=topics)
    people.owner.post("/news/", NIGHT)
    at(10, 22)
    retire(hatch("Wick", golem.owner))
    ask_leave(golem, 91)
    ask_leave(golem, 92)
    fall = PhaseChanged(previous="conservation", phase="declining", vitality=0.29)
    set_phase(golem, "declining")
    happen(golem, fall)
    people.owner.post(f"/news/channels/{channel.pk}/test/")
    assert titles(services) == ["A test from Bardo Portal"]
    assert "4 messages are waiting" in words_of(people.owner.get("/news/"))

    golem.records.filter(kind="decision", number=91).delete()
    set_phase(golem, "stable")
    at(11, 6, 59)
    assert titles(services) == []
    at(11, 7)
    assert titles(services) == ["Ember has something to ask you", "Wick has died"]

    set_phase(golem, "declining")  # the danger that was never told has come back
    happen(golem, fall)
    assert titles(services) == ["Ember is near death: Declining"]


def test_ending_quiet_hours_sends_at_once(people, services, at):
    services.add(people.owner, "ntfy")
    assert "must end at another hour" in people.owner.post("/news/", NIGHT | {"quiet_from": 7}).text
    people.owner.post("/news/", NIGHT | {"quiet_from": 9, "quiet_until": 17})
    retire(people.golem)
    assert titles(services) == []

    people.owner.post("/news/", NIGHT | {"quiet_from": ""})
    assert titles(services) == ["Ember has died"]


def test_the_digest_comes_in_the_morning_with_the_hearths_own_figures(people, services, at):
    hearth = people.golem.get_absolute_url()
    live_for(2)
    people.owner.get(hearth)
    services.add(people.owner, "ntfy", topics=["digest"])
    live_for(22)
    at(11, 7, 59)
    assert titles(services) == []

    at(11, 8)
    (digest,) = services.collect()
    go_away()
    shown, text = words_of(people.owner.get(hearth)), digest.data["message"]
    assert digest.data["title"] == "Your morning digest, Tuesday 11 June"
    sentence = re.match(r"Ember: (In 22 hours it .*?\.) ", text)[1]
    figures = re.findall(r"\$[\d,.]*\d|\d+%", text.partition("\n\n")[0])
    assert len(figures) >= 3
    assert [each for each in (sentence, *figures) if each not in shown] == []
    assert re.search(r"paper money.*on replayed prices", text, re.DOTALL)

    people.owner.post("/news/", NIGHT | {"digest_hour": 9})
    at(11, 9)
    assert titles(services) == []  # one a day
    at(12, 9)
    assert titles(services) == []  # the world stood still, so there is nothing to tell

    retire(people.golem)
    at(13, 22)
    assert titles(services) == []  # the portal was down all morning
    at(14, 9)
    assert "Then its life ended" in services.collect()[0].text
    live_for(1)
    at(15, 9)
    assert titles(services) == []


@given(
    st.sampled_from(["America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Apia"]),
    st.sampled_from([(3, 9), (4, 6), (10, 5), (11, 2)]),  # the eves of changes of the clocks
    st.tuples(st.integers(0, 23), st.integers(0, 23)),
    st.integers(4, 12),
)
def test_each_day_has_one_morning_and_it_is_never_quiet(zone, eve, quiet, hour):
    wishes = {"quiet_from": quiet[0], "quiet_until": quiet[1], "digest_hour": hour}
    subscription = Subscription(user=User(time_zone=zone), **wishes)
    moment = datetime(2024, *eve, tzinfo=UTC)
    day = hours.last_morning(subscription, moment).date()
    for _ in range(4 * 48):
        moment = hours.next_quarter_hour(moment)
        morning = hours.last_morning(subscription, moment)
        assert timedelta(0) <= moment - morning.astimezone(UTC) < timedelta(hours=25)
        if morning.date() != day:
            assert (morning.date() - day, morning.astimezone(UTC)) == (timedelta(days=1), moment)
            # An hour that the clocks skip is the next hour, which may be quiet again.
            is_skipped = moment.astimezone(morning.tzinfo).hour != morning.hour
            assert is_skipped or not hours.is_quiet(subscription, moment)
            day = morning.date()


def test_a_met_alert_is_sent_once_and_shown_once_even_with_no_channel(people, services):
    services.add(people.owner, "webhook", topics=["price"])
    high = max(coming_closes(600).values())
    price = Decimal(f"{(history.latest().close + high) / 2:.2f}")
    for client in (people.owner, people.stranger):
        client.post("/news/", {"act": "alert", "price": f"${price:,}"})
    people.stranger.post(f"/news/alerts/{PriceAlert.objects.earliest('pk').pk}/remove/")
    live_for(10)

    (arrival,) = services.collect()
    headline = f"ETH rose above ${price:,} on replayed prices"
    assert arrival.data["data"]["subject"] == headline
    assert Decimal(arrival.data["data"]["close"]) > price
    live_for(1)
    send_all()
    assert services.empty() == []

    def is_noticed(**headers):
        return headline in people.stranger.get("/glossary/", headers=PAGE | headers).text

    assert [is_noticed(**{"Bardo-Refresh": "1"}), is_noticed(), is_noticed()] == [
        False,
        True,
        False,
    ]
    assert f"{headline}It closed at" in words_of(people.stranger.get("/news/"))
