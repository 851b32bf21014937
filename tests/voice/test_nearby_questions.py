"""It gives the figure that was asked for, and not a true one that answers another question."""

import pytest

from apps.golems import returns
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import TRADING_COSTS
from apps.golems.mind.protocol.terms import DAY
from apps.voice import conversation
from apps.voice.reasoner.answer_context import made
from tests.fixtures.golems import retire
from tests.voice.test_reasoner import say


@pytest.mark.parametrize(
    "before", ["how much have you paid in fees?", "how much is rent?", "what does lending pay?"]
)
def test_upkeep_is_its_living_costs_whatever_came_before(family, before):
    burn = family.golem.vitals.burn_per_day
    daily, weekly = f"{words.dollars(burn)} a day", f"{words.dollars(7 * burn)} a week"
    expected = {
        "what does it cost to keep you alive per day?": daily,
        "how much does it take to keep you going each day?": daily,
        "how much do you need a day to stay alive?": daily,
        "what's your daily upkeep?": daily,
        "burn rate?": daily,
        "what does it cost to run you a week?": weekly,
    }
    for said, figure in expected.items():
        assert f"living costs me {figure}" in say(family.golem, before, said).reply.lower(), said


def test_it_still_stands_for_the_last_sum(family):
    reply = say(family.golem, "how much is rent?", "what does it cost per week?").reply
    assert "rent costs me $8.40 a week" in reply


def test_each_question_gets_its_own_figure(family):
    golem, vitals = family.golem, family.golem.vitals
    sources, pooled = vitals.portfolio.sources, vitals.portfolio.in_ranges
    dealing = sum(vitals.accounts[each] for each in TRADING_COSTS)
    best = max(each.trading_return for each in returns.hourly(golem.pk))
    art = vitals.accounts["art"]
    fall = f"My deepest fall from a peak was {words.percent(vitals.max_drawdown)}"
    expected = {
        ("what do you spend on trading?",): f"gas cost me {words.dollars(dealing)}.",
        ("what does your trading cost per day?",): "On average fees, slippage and gas cost me",
        ("how much do you spend on art per day?",): (
            f"art cost me {words.dollars(round(art * DAY / vitals.age_seconds))} a day"
        ),
        ("what's the most you've been down?",): fall,
        ("how far down have you been at worst?",): fall,
        ("what's the most you've been up?",): f"at {words.signed(best)}.",
        ("what if you'd put everything in ETH on day one?",): (
            f"holding ETH would have returned {words.signed(vitals.hold_return)}"
        ),
        ("how did the ETH part do compared to the lending?",): (
            f"{made(sources.eth_move + sources.skill)}, and lending {made(sources.interest)}"
        ),
        ("what if ETH falls 10%?", "and if it goes up 20?"): words.price(vitals.price * 1.2),
        ("what if ETH falls 10%?", "and if it goes up $20?"): words.price(vitals.price + 20),
        ("what share of your money is in lending?", "and in the pool?"): (
            f"{words.percent(pooled / vitals.nav)} is in the pool"
        ),
        ("what does lending pay?", "is it true that you lose money every day?"): (
            "trading and lending"
        ),
        ("sell half your ETH", "what would that cost in fees?"): "only once it is made",
        ("be more careful", "what changed?"): "/steer careful is still waiting",
    }
    for sayings, figure in expected.items():
        conversation.forget(golem)
        assert figure in say(golem, *sayings).reply, sayings


def test_what_about_another_asks_of_that_one(family):
    retire(family.newborn)
    reply = say(family.golem, "who was your parent?", "what did you inherit?", "what about Spark?")
    assert "Spark" in reply.reply
    assert "Ash" not in reply.reply
