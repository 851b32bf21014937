import pytest

from apps.achievements import audit
from apps.achievements.catalogue import CATALOGUE
from apps.golems import outcomes
from apps.golems.mind import heartbeat, milestones
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR
from tests.achievements.deeds import DEEDS, prices, swings
from tests.golems.mind.lives import Story


def bring_to_the_bar(key, state, short):
    desk, chronicle = state.desk, state.chronicle
    match key:
        case "a_thousand_guesses":
            state.oracle.resolved = 1_000 - short
        case "first_blood":
            state.counts |= {"trades": 1, "wins": 1 - short}
        case "hot_hand":
            desk.win_streak = 10 - short
        case "aftermath":
            desk.wounded_age, state.age = 0, DAY - short
        case "self_sustaining":
            state.purse.charge("rent", DOLLAR)
            state.age, state.performance.pnl = 7 * DAY, DOLLAR + 1 - short
        case "phoenix":
            chronicle.last_terminal, state.age = (0, HOUR), 7 * HOUR - short
        case "the_survivor":
            chronicle.worst_rank, state.age = 1, 30 * DAY - short
        case "the_oracle":
            desk.calls = ("1" * (71 - short)).ljust(100, "0")
        case "the_iconoclast":
            state.counts["prized_regrets"] = 1 - short


def reach_milestone(key, it, short):
    """A real mind judges it, tells of it and captures the token."""
    state, out = Story([]).state, Outcome(1, it.at)
    bring_to_the_bar(key, state, short)
    milestones.award(state, out)
    heartbeat.seal(state, out)
    it.flush()
    outcomes.write(it.golem.pk, [out])
    minted = it.golem.intents.filter(key=key, payload__occasion="achievement")
    assert minted.count() == 1 - short


@pytest.mark.parametrize("short", [0, 1], ids=["earned", "just_short"])
@pytest.mark.parametrize("achievement", CATALOGUE, ids=lambda each: each.key)
def test_each_is_earned_at_its_bar_and_not_before(achievement, short, it, read):
    if achievement.mints:
        reach_milestone(achievement.key, it, short)
    else:
        DEEDS[achievement.key](it, short)
    assert (achievement.key in read()) is (not short)
    if achievement.mints:
        assert not list(audit.problems())


@pytest.mark.parametrize("moves", [[], swings(0.01, 0.05)[-55:], swings(0.05, 0.01)])
def test_there_is_no_storm_without_enough_past_or_once_it_has_eased(moves, it, read):
    prices(*moves)
    for day in range(1, 4):
        it.wait(DAY).mark(trading_return=day / 100).end_day()
    assert "storm_rider" not in read()


def test_feeding_spoils_a_long_goodbye(it, read):
    it.enter("terminal").wait(HOUR).feed().wait(5 * HOUR).die()
    assert "long_goodbye" not in read()


def test_a_small_win_against_the_crowd_is_no_contrarian(it, read):
    for _ in range(5):
        it.resident()
    it.wait(60).trade(4 * DOLLAR // 10 - 1)
    assert "contrarian" not in read()
