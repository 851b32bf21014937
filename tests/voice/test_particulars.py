"""It answers the thing that was asked, and takes a sentence for what its grammar makes it."""

from statistics import mean

import numpy as np
import pytest
import talib

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.market import history
from apps.voice.models import Exchange, Memory
from apps.voice.reasoner.focus import without_repeats
from apps.voice.reasoner.periods import closed_trades
from tests.fixtures.golems import hatch
from tests.voice.questions import topic_of
from tests.voice.test_reasoner import say
from tests.voice.test_talk import post


def test_a_figure_that_is_named_is_the_one_given(family):
    golem, vitals = family.golem, family.golem.vitals
    held = mean(each.closed_at - each.at for each in closed_trades(golem, None))
    prices = [each.close for each in history.between(vitals.at - DAY, vitals.at)]
    expected = {
        "avg hold time": f"{words.span(held)} on average",
        "lending pnl only": f"lending {words.made(vitals.portfolio.sources.interest)}",
        "what % of your money is lent": words.percent(vitals.portfolio.lent / vitals.nav),
        "average price of eth in the last 24h?": f"averaged {words.price(mean(prices))}",
        "rent/week": "$8.40 a week",
        "does the interest cover the rent?": "No. ",
        f"what's {vitals.playbook[0].title}?": "is one of my trading rules",
    }
    for said, figure in expected.items():
        exchange = say(golem, said)
        assert figure in exchange.reply, said
        assert not exchange.offer


def test_its_rsi_is_the_usual_one(family):
    candles = history.between(0, family.golem.vitals.at)
    closes = np.array([each.close for each in candles if each.closes_at % HOUR == 0])

    assert f"RSI is {talib.RSI(closes)[-1]:.0f}," in say(family.golem, "is eth overbought?").reply


def test_a_yes_or_no_comes_first(family):
    assert say(family.golem, "is Ash alive?").reply.startswith("No. ")
    assert say(family.golem, "are you older than Spark?").reply.startswith("Yes. ")
    assert say(family.golem, "are you younger than Spark?").reply.startswith("No. ")
    assert say(family.newborn, "have you traded yet?").reply.startswith("No. ")


@pytest.mark.parametrize(
    "said", ["who is older, you or Twin?", "are you richer than Twin?", "are you poorer than Twin?"]
)
def test_nobody_comes_first_in_a_tie(family, said):
    hatch("Twin", family.golem.owner)
    reply = say(family.newborn, said).reply
    assert "Twin and I are level" in reply
    assert "Yes" not in reply


@pytest.mark.parametrize(
    "said",
    [
        "back in 2021 I bought eth at the top",
        "I thought eth would go up in 2018",
        "eth crashed to 900 in 2022",
        "my neighbour says eth will hit 5000",
        "I hope eth goes up",
        "I think eth will moon in 2030",
    ],
)
def test_only_the_owners_own_claim_about_the_near_future_is_a_forecast(family, said):
    assert "Noted" not in say(family.golem, said).reply
    assert not Memory.objects.filter(kind="forecast").exists()


@pytest.mark.parametrize(
    ("said", "topic"),
    [
        ("swap your eth for usdc", "sell"),
        ("swap the usdc for eth", "buy"),
        ("stop being so reckless", "steer_careful"),
        ("stop being so timid", "steer_bold"),
        ("never sell it", "hold"),
    ],
)
def test_an_order_keeps_its_direction(said, topic):
    assert topic_of(said) == topic


def test_a_refusal_to_feed_and_an_alert_on_no_price_offer_nothing(family):
    for said in ("I am not going to feed you", "alert me if the lending rate drops under 3%"):
        assert not say(family.golem, said).offer.startswith("/")


def test_she_is_the_owners_wife_once_they_speak_of_her(family):
    say(family.golem, "how is Spark?", "my wife thinks this is silly")
    assert "Spark" not in say(family.golem, "she works in a bank").reply
    assert Memory.objects.filter(text="she works in a bank").exists()


def test_what_was_set_up_can_be_taken_back(family):
    for said in ("alert me at 9000", "yes", "actually, delete it"):
        post(family, said)
    assert family.golem.owner.price_alerts.count() == 1
    post(family, "yes")
    assert not family.golem.owner.price_alerts.exists()
    assert "that is waiting" in post(family, "/unalert 9000").text
    for said in ("/pause", "cancel that"):
        post(family, said)
    assert Exchange.objects.latest("pk").offer == "/resume"


def test_it_does_not_repeat_itself(family):
    first = say(family.golem, "what's your balance?").reply
    assert say(family.golem, "how much money have you got?").reply != first
    assert without_repeats("I am Thriving, and I feel angry.", "I feel angry. I am dreaming.") == (
        "I am Thriving, and I feel angry. I am dreaming."
    )
