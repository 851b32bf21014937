"""An offer does nothing until it is confirmed, and then does it once."""

from datetime import timedelta
from functools import cache

import pytest
from django.db.models import F

from apps.golems import care
from apps.voice import conversation
from apps.voice.models import Exchange
from apps.voice.understanding import listener
from tests.voice.test_talk import post, url


def unread(golem):
    return list(
        golem.inbox.filter(read_at=None, kind__in=("feed", "pause")).values_list("kind", flat=True)
    )


def accept(family, exchange, golem=None):
    return family.owner.post(url(golem or family.golem), {"accept": exchange.pk}, follow=True)


def test_a_yes_confirms_once_even_after_a_question_about_it(family):
    for said in ("do not buy anything today", "for how long?"):
        post(family, said)
    assert unread(family.golem) == []
    assert "will stop buying" in post(family, "ok yes").text
    assert "Nothing is waiting" in post(family, "yes").text
    assert unread(family.golem) == ["pause"]


@pytest.mark.parametrize(
    "sayings",
    [
        ["no", "yes"],
        ["ok"],
        ["okay", "okay"],
        ["what is ETH at?", "yes"],
        ["what is ETH at?", "yes", "yes"],
        ["what's a sharpe ratio?", "yes"],
        ["why?", "thanks", "haha", "yes"],
        ["/help", "yes"],
        ["yes, but make it 20"],
        ["don't do it"],
        ["yes?"],
    ],
)
def test_nothing_short_of_a_yes_to_that_offer_confirms_it(family, sayings):
    for said in ("here's $10", *sayings):
        post(family, said)
    assert unread(family.golem) == []


@pytest.mark.parametrize("said", ["ok", "Okay.", "sure", "alright then", "ok, fine", "👍"])
def test_ok_answers_shall_i(family, said):
    post(family, "pause")
    assert "will stop buying" in post(family, said).text
    assert unread(family.golem) == ["pause"]


@pytest.mark.parametrize(
    "sayings",
    [["ok?"], ["ok, I'll think about it"], ["I see"], ["why?", "ok"], ["what is ETH at?", "ok"]],
)
def test_an_ok_that_may_mean_i_see_confirms_nothing(family, sayings):
    for said in ("pause", *sayings):
        post(family, said)
    assert unread(family.golem) == []


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("here's $10", "/feed 10"),
        ("retire", "/retire"),
        ("forget everything about me", "/forget all"),
    ],
)
def test_what_cannot_be_undone_needs_more_than_ok(family, said, command):
    for each in ("my name is Dana", said, "ok"):
        post(family, each)
    assert f"Say “yes” and I will send {command}" in Exchange.objects.latest("pk").reply


def test_an_offer_outlasts_a_question_that_bears_on_it(family):
    for said in ("here's $10", "is this real money?", "yes"):
        post(family, said)
    assert unread(family.golem) == ["feed"]


def test_once_the_talk_has_moved_on_only_its_button_takes_an_offer(family):
    for said in ("here's $10", "what is ETH at?", "yes"):
        post(family, said)
    offering, _, last = Exchange.objects.order_by("pk")
    assert "We have moved on" in last.reply
    assert not last.offer
    assert "$10.00 is on its way" in accept(family, offering).text


def test_its_button_works_once_and_not_once_replaced_or_old(family):
    post(family, "here's $10")
    post(family, "make it 25")
    replaced, latest = Exchange.objects.order_by("pk")
    assert accept(family, replaced).status_code == 400
    assert accept(family, latest, family.newborn).status_code == 400
    assert "$25.00 is on its way" in accept(family, latest).text
    assert "already taken" in accept(family, latest).text
    post(family, "pause")
    Exchange.objects.update(created_at=F("created_at") - timedelta(hours=2))
    assert "over an hour old" in accept(family, Exchange.objects.latest("pk")).text
    assert unread(family.golem) == ["feed"]


def test_a_yes_from_an_older_tab_or_with_no_runner_does_nothing(family):
    post(family, "here's $10")
    family.owner.post(url(family.golem), {"say": "yes", "seen": 0})
    exchange, _ = conversation.reply(family.golem, "yes")
    assert exchange.offer == "/feed 10"
    assert unread(family.golem) == []


def test_a_rule_is_taught_with_the_playbooks_checks_and_taken_back(family):
    for said in ("buy when rsi is under 30", "and sell when it is over 70", "do it"):
        post(family, said)
    (rule,) = care.latest_config(family.golem).rules
    assert (rule.spelled("buy"), rule.spelled("sell")) == ("rsi(14) < 30", "rsi(14) > 70")
    assert (
        "taught that rule already"
        in post(family, "/teach buy when rsi < 30; sell when rsi > 70").text
    )
    for said in ("forget my rule", "yes"):
        post(family, said)
    assert care.latest_config(family.golem).rules == ()


def test_an_alert_is_set_at_the_price_that_it_asked_for(family):
    for said in ("set an alert", "9,000", "yes please"):
        post(family, said)
    assert str(family.golem.owner.price_alerts.get()) == "ETH above $9,000"
    assert "already below" in post(family, "/alert below 9000").text


def test_an_order_that_it_cannot_carry_out_is_refused_first(family):
    for said in ("put $20 into ETH now with a stop at 2500", "stop lending", "short it"):
        post(family, said)
        assert Exchange.objects.latest("pk").reply.startswith("I cannot")


def test_without_the_encoder_it_says_how_to_get_it_and_commands_work(
    family, settings, tmp_path, monkeypatch
):
    settings.ENCODER_DIR = str(tmp_path)
    monkeypatch.setattr(listener, "_listener", cache(listener._listener.__wrapped__))
    assert "bardo encoder" in family.owner.get(url(family.golem)).text
    assert post(family, "how are you?").status_code == 400
    post(family, "/pause")
    assert unread(family.golem) == ["pause"]
