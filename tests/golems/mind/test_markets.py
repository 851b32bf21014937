"""Prices that are coarse, broken up, frozen or absurd."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.golems import mind
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DAY, HOUR
from tests.golems.mind.lives import SPRING, Story, coarsen, made_up, noise, planted_life, real


@pytest.mark.parametrize("minutes", [2, 3, 5])
def test_it_lives_on_coarser_candles_and_never_outpaces_them(minutes):
    story = Story(coarsen(real(SPRING, 3), minutes), "mortality.immortal = true").live()
    ticks = story.events("heartbeat.tick")
    assert all(tick.next_in % (60 * minutes) == 0 for tick in ticks)
    assert all(5 <= len(tick.marks.replace(".", "")) <= 15 for tick in ticks)
    assert story.vitals.coverage == pytest.approx(0.85, abs=0.03)
    assert story.vitals.counts.dreams >= 9


def test_a_gap_is_slept_through_for_nothing():
    candles = [
        c for c in real(SPRING, 7) if not SPRING + DAY / 2 <= c.opens_at < SPRING + 6.5 * DAY
    ]
    story = Story(candles).live()
    assert [event.seconds for event in story.events("heartbeat.gap")] == [6 * DAY]
    assert story.state.age == pytest.approx(DAY, abs=240)
    assert story.vitals.costs["rent"] == story.state.age * RENT_PER_HOUR // HOUR
    waking = next(outcome for outcome in story.outcomes if outcome.at > SPRING + DAY).events[0]
    assert abs(waking.move) < 0.01  # ETH fell 14% meanwhile
    assert set(waking.marks) == {"."}


def test_missing_minutes_cost_nothing_and_void_nothing():
    story = Story([candle for candle in real(SPRING, 1) if candle.opens_at % 600]).live()
    assert story.state.age == pytest.approx(0.9 * DAY, abs=240)
    assert min(story.state.oracle.judged) > 100


def test_it_can_be_born_before_any_price():
    story = Story([candle for candle in real(SPRING, 1) if candle.opens_at >= SPRING])
    assert story.vitals.price == 0
    assert story.live().vitals.counts.dreams


def test_without_volume_it_makes_no_claim_about_volume():
    story = Story(made_up(1, noise, volume=0)).live()
    assert list(story.vitals.category_accuracy) == ["direction", "price", "volatility", "floor"]


def test_a_frozen_market_proves_nothing():
    story = Story(made_up(3, lambda *_: 0.0)).live()
    assert not story.records("trade")
    assert not any(entry.validated for entry in story.records("entry"))


def test_a_pattern_planted_in_the_prices_is_found_and_traded():
    story = planted_life()
    hunches = [trade for trade in story.paper_trades if trade.method == "intuition"]
    heuristic = story.rows["entry"][hunches[0].heuristic_id]
    assert story.rows["entry"][heuristic.parent_id].claim.effect == "rise"
    assert sum(trade.pnl or 0 for trade in hunches) > 0
    assert story.events("grimoire.heuristic_promoted")


@settings(max_examples=8)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 1e-6, 1e-3, 0.02]), st.sampled_from([-3e-3, 0, 3e-3])),
        min_size=4,
        max_size=9,
    ),
    st.integers(0, 99),
)
def test_no_market_breaks_the_books(spells, seed):
    def lurch(dice, seconds):
        size, drift = spells[seconds // (5 * HOUR) % len(spells)]
        return dice.gauss(drift, size)

    bold = '[strategy]\nshadow_trades = 1\nrisk = "aggressive"\n[safety]\nmax_position_bps = 9000'
    story = Story(made_up(4, lurch, minutes=5), bold, seed=seed).live()
    story.assert_books_balance()
    story.reload()
    assert mind.moment(story.state).cortical_state.economic_vitality <= 1
    assert story.vitals.balance >= 0
