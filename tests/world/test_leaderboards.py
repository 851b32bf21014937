from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.events import log
from apps.golems import returns, stored_records
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.events.life import PhaseChanged
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Hour, Hypothesis
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR, Claim
from apps.golems.mind.trading.ledger import Ledger
from apps.golems.mind.trading.performance import Performance
from apps.golems.models import Golem, Mind, Record
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import knowledge_sharing, leaderboards, scores
from apps.world.models import Commons, Credit, Placing
from tests.fixtures.commons import _begun, believe, choose, owner, plant  # noqa: F401
from tests.fixtures.golems import hatch

# ruff: noqa: F811

RALLY = Claim(("rally",), "wilder")


def aged(golem, drift, days=4):
    """As if it had traded for days, with this much gain an hour and a little noise."""
    first = stored_records.one(golem.pk, Hour, 1).model_dump(mode="json") | {"position": 1}
    Record.objects.filter(golem=golem, kind="hour", number__gt=1).delete()
    Record.objects.bulk_create(
        Record(
            golem=golem,
            kind="hour",
            number=n + 1,
            at=0,
            data=first | {"at": first["at"] + n * HOUR, "trading_return": n * drift + n % 2 / 1e3},
        )
        for n in range(1, round(24 * days) + 1)
    )
    Mind.objects.filter(pk=golem.pk).update(
        vitals=golem.mind.vitals | {"age_seconds": round(days * DAY)}
    )
    return Golem.objects.get(pk=golem.pk)


def entrant(name, owner, drift, days=4, **config):
    golem = hatch(name, owner, **config)
    choose(golem, shares_leaderboards=True)
    return aged(golem, drift, days)


def next_friday():
    friday = leaderboards.last_friday(clock.now()) + leaderboards.WEEK
    for look in range(3):
        WorldClock.objects.update(now=friday + look * knowledge_sharing.LOOK_SECONDS)
        knowledge_sharing.run_due()


def board(name, division="life"):
    placings = leaderboards.standings(Commons.objects.get().ranked_at, name)
    names = {each.pk: str(each.golem or each.clade) for each in placings}
    return [
        (names[each.placing_id], each.rank, each.movement)
        for each in leaderboards.table(placings.filter(division=division))
    ]


def scored(golem):
    return {(each.board, each.division): each.value for each in scores.of(golem, clock.now())}


def test_boards_are_taken_on_fridays_of_those_who_chose_them(owner, monkeypatch):
    monkeypatch.setattr(leaderboards, "MOST_AT_ONCE", 2)
    ember, moth = entrant("Ember", owner, 2e-4), entrant("Moth", owner, 1e-4)
    entrant("Young", owner, 9e-4, days=2.9)
    entrant("Resident", None, 9e-4)
    aged(hatch("Shy", owner), 9e-4)
    knowledge_sharing.run_due()
    assert board("performance") == []

    next_friday()
    assert board("performance") == board("alpha") == [("Ember", 1, None), ("Moth", 2, None)]
    assert board("longevity", "50") == [("Ember", 1, None), ("Moth", 1, None)]
    assert board("clade") == [(str(ember.member.clade), 1, None)]
    assert board("clade", "30") == board("performance", "30") == board("alpha", "90") == []

    aged(moth, 3e-4)
    knowledge_sharing.run_due()
    assert board("performance")[0][0] == "Ember"
    next_friday()
    assert board("performance") == [("Moth", 1, 1), ("Ember", 2, -1)]

    choose(moth, hidden=True)
    assert board("performance") == [("Ember", 1, 0)]
    choose(ember, shares_leaderboards=False)
    assert board("performance") == []


@pytest.mark.parametrize(
    ("days", "since_its_death", "windows"),
    [(4, 0, {"life"}), (7, 0, {"life", "7"}), (31, 0, {"life", "7", "30"}), (31, 20, {"life"})],
)
def test_a_window_ranks_only_those_who_lived_through_it(owner, days, since_its_death, windows):
    golem = entrant("Ember", owner, 1e-4, days=days)
    now = golem.born_at + (days + since_its_death) * DAY

    assert {each.division for each in scores.of(golem, now) if each.board == "alpha"} == windows


def test_a_short_lucky_life_ranks_below_a_long_good_one_and_each_shows_its_margin(owner, client):
    lucky, steady = entrant("Lucky", owner, 2e-4, days=4), entrant("Steady", owner, 1e-4, days=30)
    lender = entrant("Lender", owner, 9e-4)
    for row in lender.records.filter(kind="hour"):
        Record.objects.filter(pk=row.pk).update(data=row.data | {"position": 0})
    ratios = [returns.sharpe(returns.hourly(each.pk)) for each in (lucky, steady)]

    knowledge_sharing.run_due()
    next_friday()

    assert ratios[0].ratio > ratios[1].ratio
    assert board("performance") == [("Steady", 1, None), ("Lucky", 2, None)]
    page = client.get(reverse("leaderboards:index"), {"division": "life"}).text
    assert all(f"{each.ratio:.1f} ± {each.margin:.1f}" in page for each in ratios)


def test_boards_taken_by_the_first_release_gain_their_margins(owner):
    entrant("Ember", owner, 2e-4, days=9), entrant("Moth", owner, 1e-4, days=9)
    knowledge_sharing.run_due()
    next_friday()
    timed = Placing.objects.filter(board__in=["performance", "clade"])
    timed.update(seconds=None)

    import_module("apps.world.migrations.0006_sharpe_margins").time_the_ratios(apps, None)

    assert {each.board for each in timed} == {"performance", "clade"}
    assert all(each.sharpe for each in timed)
    assert {each.seconds for each in timed.filter(division="7")} == {7 * DAY}


def test_a_life_bought_with_a_larger_purse_scores_no_higher(owner):
    poor = entrant("Poor", owner, 1e-4, days=4, funding=50)
    rich = entrant("Rich", owner, 1e-4, days=6, funding=75)
    for golem, deeds in ((poor, 2), (rich, 3)):
        for _ in range(deeds):
            believe(golem, RALLY)
            Credit.objects.create(author=golem, entry_id=1, reader=hatch(), deed="validated")
            tell(golem, PhaseChanged(previous="conservation", phase="stable", vitality=0.5))

    for board, value in (("longevity", 4), ("resilience", 2), ("legacy", 2)):
        assert scored(poor)[board, "50"] == scored(rich)[board, "50"] == value
    assert scored(poor)["knowledge", "life"] == scored(rich)["knowledge", "life"] == 2


def tell(golem, event, day=1):
    with transaction.atomic():
        log.append(golem.pk, [log.NewEvent(1, golem.born_at + day * DAY, event)])


def test_days_and_recoveries_stop_counting_at_the_first_feeding(owner):
    golem = entrant("Ember", owner, 1e-4, days=5)
    tell(golem, PhaseChanged(previous="stable", phase="thriving", vitality=0.7))
    tell(golem, Fed(text="", amount=DOLLAR, by_owner=True), day=2)
    tell(golem, PhaseChanged(previous="terminal", phase="stable", vitality=0.5), day=3)

    assert scored(golem)["longevity", "50"] == 2
    assert ("resilience", "50") not in scored(golem)


def test_dream_quality_needs_ten_decided_guesses(owner):
    golem = entrant("Ember", owner, 1e-4)
    guess = {"at": 1, "dream_id": 1, "claim": RALLY, "text": "", "confidence": 0.5}
    statuses = ["validated"] * 3 + ["refuted"] * 6 + ["expired", "staged"]
    for number, status in enumerate(statuses, 1):
        plant(golem, Hypothesis(id=number, status=status, decided_at=clock.now(), **guess))
    assert ("dreams", "life") not in scored(golem)

    plant(golem, Hypothesis(id=99, status="validated", decided_at=1, **guess))
    assert scored(golem)["dreams", "life"] == 0.4
    assert ("dreams", "30") not in scored(golem)


@given(st.integers(0, 4 * 10**9))
def test_the_last_friday_is_a_friday_s_midnight_within_a_week(now):
    friday = leaderboards.last_friday(now)

    assert datetime.fromtimestamp(friday, UTC).strftime("%a %T") == "Fri 00:00:00"
    assert 0 <= now - friday < 7 * DAY


@given(st.lists(st.integers(-100, 100), min_size=24, max_size=60).filter(lambda n: len(set(n)) > 1))
def test_sharpe_agrees_with_the_mind_s_own(moves):
    performance, points = Performance(1.0, nav=10**9), [returns.Point(0, 0.0, 1.0, position=1)]
    purse, performance.ether_share = Ledger(10**9), 1
    for move in moves:
        purse.move(Outcome(0, 0), "interest", "lent", 5_000, "Interest")
        performance.index *= 1 + move / 1e4
        performance.close_hour(purse)
        points.append(returns.Point(0, performance.index - 1, 1.0, performance.lending_index - 1))

    assert returns.sharpe(points).ratio == pytest.approx(performance.sharpe, abs=0.01)
