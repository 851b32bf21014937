from typing import get_args

import pytest
from django.utils import timezone

from apps.golems import care, decisions, inbox
from apps.golems.mind.protocol.portfolio import Portfolio, Range
from apps.golems.mind.protocol.records import Decision, PlaybookLine
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR
from apps.golems.mind.protocol.vitals import Position
from apps.golems.models import Golem, Mind, Record
from apps.golems.status import Activity, needs, status_of
from apps.market import clock
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire

POSITION = Position(
    trade_id=1,
    method="momentum",
    wei=1,
    value=9 * DOLLAR,
    stake=9 * DOLLAR,
    entry_price=2000,
    stop_price=1900,
    target_price=2150,
)
RANGE = Range(
    id=1, at=0, shadow=False, width="wide", lower=1800, upper=2200, entry_price=2000, stake=DOLLAR
)
PROVEN = PlaybookLine(
    heuristic_id=1, title="", method="momentum", rank="candidate", confidence=0.5, wins=1, losses=1
)
# Each with the vitals that lead to it, and words that it must say.
CASES = [
    ("practising", {}, "buys when ETH jumps within an hour"),
    ("waiting", {"playbook": (PROVEN,)}, "waiting for a signal"),
    ("waiting", {"strategy": "lender", "portfolio": Portfolio()}, "Lending is closed"),
    ("waiting", {"strategy": "liquidity", "portfolio": Portfolio()}, "The pool is closed"),
    ("waiting", {"strategy": "holder", "portfolio": Portfolio()}, "waiting to buy ETH"),
    ("lending", {"strategy": "lender", "portfolio": Portfolio(lent=40 * DOLLAR)}, "on $40.00"),
    ("holding", {"strategy": "holder", "portfolio": Portfolio(held=7 * DOLLAR)}, "$7.00 of ETH"),
    ("in_range", {"portfolio": Portfolio(open_range=RANGE)}, "between $1,800 and $2,200"),
    ("in_trade", {"position": POSITION}, "rises to $2,150 or falls to $1,900"),
    ("too_weak", {"senescent": True}, "no longer moves as"),
    ("too_weak", {"phase": "declining", "weaker_clock": "economic"}, "money is nearly gone"),
    ("halted", {"at": 0, "halted_until": 5 * HOUR}, "again in about 5 hours"),
    ("paused", {"paused": True, "position": POSITION}, "You paused"),
    ("dreaming", {"dream_stage": "rem", "paused": True}, "a guess to test"),
    ("dying", {"at": 0, "dies_at": 3 * HOUR, "dream_stage": "rem"}, "about 3 hours left"),
]


@pytest.fixture
def golem(db):
    begin_world()
    return hatch(owner=person())


def now(golem, first_person=False, **vitals):
    golem = Golem.objects.get(pk=golem.pk)
    golem.vitals = golem.vitals.model_copy(update=vitals)
    return status_of(golem, clock.read(), first_person=first_person)


def test_each_state_is_told_in_both_persons(golem):
    told = {now(golem).activity}
    live_for(1)
    for activity, vitals, words in CASES:
        its, mine = now(golem, **vitals), now(golem, first_person=True, **vitals)
        assert (its.activity, mine.activity) == (activity, activity)
        assert words in f"{its.doing} {its.why}"
        assert its.doing.startswith(("It ", "Its "))
        assert mine.doing.startswith(("I ", "My "))
        told.add(activity)
    clock.pause()
    told.add(now(golem).activity)
    clock.resume()
    Mind.objects.update(set_aside_at=timezone.now())
    told.add(now(golem).activity)
    Mind.objects.update(set_aside_at=None)
    dead = now(retire(golem))
    assert (dead.why, dead.money, dead.needs) == ("You let it go.", "", ())
    assert told | {dead.activity} == set(get_args(Activity))


def test_a_request_is_told_until_it_is_read(golem):
    live_for(1)
    care.pause(golem, paused=True)
    care.feed(golem, amount=DOLLAR)
    assert now(golem).unread == "It will get your pause and feeding at its next heartbeat."
    live_for(1)
    assert (now(golem).activity, now(golem).unread) == ("paused", "")
    care.pause(golem, paused=False)
    assert "word to trade again" in now(golem).unread
    assert needs._REQUESTS.keys() >= set(inbox.FROM_PEOPLE)


def test_it_asks_for_money_only_where_money_would_help(golem):
    poor = {"money_seconds": DAY, "seconds_left": DAY, "weaker_clock": "economic"}
    assert now(golem).verdict == "It needs nothing from you now."
    assert [need.kind for need in now(golem, **poor).needs] == ["feed"]
    assert not now(golem, **poor | {"weaker_clock": "epistemic", "phase": "terminal"}).needs
    assert not now(golem, **poor | {"seconds_left": HOUR}).needs
    care.feed(golem, amount=20 * DOLLAR)
    assert not now(golem, **poor).needs


def test_a_question_is_a_need_until_it_is_answered(golem):
    asked = Decision(
        id=1, at=0, action="resume_trading", question="May I?", evidence="", expires_at=None
    )
    Record.objects.create(golem=golem, kind=asked.kind, number=1, at=0, data=asked.model_dump())
    counts = golem.vitals.counts.model_copy(update={"pending_decisions": 1})
    assert now(golem, counts=counts).verdict == "It has a question for you: “May I?”"
    decisions.answer(golem, 1, approve=True)
    assert not now(golem, counts=counts).needs
