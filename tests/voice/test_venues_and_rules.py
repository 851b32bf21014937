"""What it says of its ranges, its forecast and its owner's rules."""

import pytest

from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.models import Golem
from tests.fixtures.golems import hatch, live_for
from tests.voice.test_reasoner import rewrite, say


def stake_range(golem, number, against_holding, **closing):
    staked = Range(
        id=number,
        at=golem.vitals.at,
        shadow=False,
        width="wide",
        lower=2000,
        upper=3000,
        entry_price=2500,
        stake=100_000_000,
        against_holding=against_holding,
        **closing,
    )
    golem.records.create(kind="range", number=number, at=0, data=staked.model_dump(mode="json"))


def test_it_tells_of_a_closed_range_when_asked_and_of_all_its_ranges_together(family):
    golem = family.newborn
    closed = {"closed_at": golem.vitals.at, "exit_reason": "the price had left it"}
    stake_range(golem, 902, 250_000)
    assert "closed no range" in say(golem, "Why did you close your range?").reply
    stake_range(golem, 901, -3_000_000, **closed)
    assert len(stored_records.newest(golem.pk, Range, shadow=False)) == 2
    assert "because the price had left it" in say(golem, "Why did you close your range?").reply
    for asked in ("How are your ranges doing?", "How much have you made in fees?"):
        reply = say(golem, asked).reply
        assert "$0.25 better" in reply
        assert "my 2 ranges" in reply
        assert "$2.75 worse" in reply


def test_its_forecast_is_the_one_on_its_pages(family):
    forecast = words.percent(family.golem.vitals.volatility.forecast)
    assert f"swings of {forecast} a year" in say(family.golem, "What is your forecast?").reply


def test_it_counts_no_wins_before_it_has_closed_a_trade(family):
    rewrite(
        family.newborn,
        lambda state: state.purse.move(Outcome(tick=0, at=0), "purse", "gas", 10**6, "Gas"),
    )
    reply = say(family.newborn, "are you making money?").reply
    assert "lost $1.00" in reply
    assert "closed trade" not in reply


def test_it_gives_its_opinion_of_its_owners_rule(family):
    taught = hatch("Reed", family.golem.owner, rules=[{"name": "Dip", "buy": "rsi < 30"}])
    live_for(1)
    playbook = Golem.objects.with_vitals().get(pk=taught.pk).vitals.playbook
    [opinion] = (line.opinion for line in playbook if line.title == "Dip")
    for asked in ("What do you think of my rule?", "does my idea work", "what did I teach you?"):
        assert f"“Dip” is a rule that I was taught. {opinion}" in say(taught, asked).reply
    assert "taught me no rule" in say(family.newborn, "is my rule any good?").reply


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("What is impermanent loss?", "sells ETH as it rises"),
        ("sell it all now", "nothing to sell"),
        ("buy when rsi is under 30", "I can learn that as a rule"),
    ],
)
def test_a_newcomer_is_told_what_they_asked(family, said, expected):
    assert expected in say(family.newborn, said).reply
