"""Cues that a Golem coins for itself."""

import random

from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.gauges import GAUGES, thresholds
from apps.golems.mind.protocol.language import Inputs, Watch, Watched, WatchState, parse
from apps.golems.mind.protocol.terms import DAY, Claim
from apps.world.lessons import subject_of
from tests.golems.mind.lives import SPRING, Story, coarsen, real, whole_life


def test_a_coined_cue_holds_exactly_when_the_language_says_so():
    near = [cue for cue, each in thresholds().items() if abs(each.level) < 20]
    texts = random.Random(1).sample(near, 150)
    readings = [Watched(900, gauge.expression, "number") for gauge in GAUGES]
    watch, state, held = Watch([*readings, *(Watched(900, t) for t in texts)]), WatchState(), 0
    for candle in coarsen(real(SPRING, 0), 5):
        for bar in watch.take(state, candle, Inputs(forecast=0.55)):
            levels = tuple(gauge.level(bar.amount(gauge.expression)) for gauge in GAUGES)
            noticed = [text for text in texts if text in cues.Noticed((), levels)]
            assert noticed == list(filter(bar.fires, texts))
            held += len(noticed)
    assert held > 10_000


def test_every_claim_fits_the_column_that_names_it():
    longest = max(thresholds(), key=len)

    assert parse(longest)
    assert len(subject_of(Claim(("america", longest), "wilder", 24, True), None)) <= 64


def test_it_coins_cues_and_tests_them_on_later_prices():
    story = whole_life()
    guesses = [each for each in story.records("hypothesis") if each.claim.cues[-1] in thresholds()]
    insights = [each for each in story.records("entry") if each.type == "insight"]

    assert len(guesses) > len(story.records("hypothesis")) / 2
    assert sum(each.hits + each.misses for each in guesses) > 5 * len(guesses)
    assert any(each.claim.cues[-1] in thresholds() and each.tests for each in insights)
    assert all(cues.is_news(each.claim) for each in insights)


def test_two_golems_on_the_same_prices_are_curious_about_different_things():
    candles = coarsen(real(SPRING, 3), 5)
    one, other = (set(Story(candles, seed=n).wait(2 * DAY).state.study.coined) for n in (1, 2))

    assert len(one) >= 5
    assert len(one & other) <= len(one) / 2
