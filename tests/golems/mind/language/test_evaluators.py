import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.protocol.cues import CUES
from apps.golems.mind.protocol.language import Inputs, Watch, Watched, WatchState, parse
from apps.golems.mind.protocol.language.strategies import STRATEGY_CONDITIONS
from apps.golems.mind.protocol.language.vectorised import Evaluator, Prices
from apps.golems.mind.protocol.terms import is_weekend
from apps.market.candles import Candle
from apps.market.series import Series
from apps.market.sources import DEMO, open_prices
from tests.golems.mind.language.expressions import amounts, conditions

STATE = TypeAdapter(WatchState)


@cache
def awkward_market():
    """Five-minute candles that begin mid-bar, with gaps, a flat stretch and missing inputs."""
    chance, price, candles, inputs = random.Random(5), 2300.0, [], []
    for index in range(7, 560):
        is_flat = 400 < index < 450
        close = price if is_flat else round(price * chance.lognormvariate(0, 0.003), 2)
        wick = 0 if is_flat else round(chance.random(), 2)
        at, high, low = 1_704_412_800 + 300 * index, max(price, close), min(price, close)
        if chance.random() > 0.04 and not 330 < index < 360:
            candles.append(Candle(at, at + 300, price, high + wick, low - wick, close, wick * 90))
            inputs.append(Inputs(*(chance.choice([None, *[chance.random()] * 9]) for _ in "abc")))
        price = close
    return candles, inputs


def stream(watch, candles, inputs, state=None):
    state = state or WatchState()
    return [bar for each in zip(candles, inputs, strict=False) for bar in watch.take(state, *each)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(conditions, amounts, st.sampled_from([300, 900, 3_600, 86_400]))
def test_the_two_evaluators_agree(condition, amount, seconds):
    candles, inputs = awkward_market()
    watched = [Watched(seconds, condition), Watched(seconds, amount, "number")]
    bars = stream(Watch(watched), candles, inputs)
    columns = dict(zip(Inputs._fields, np.array(inputs, float).T, strict=True))
    whole = Evaluator(Prices(*Series.of(candles).columns()), seconds, columns.__getitem__)
    assert [bar.closes_at for bar in bars] == whole.closes_at.tolist()
    for _, text, kind in watched:
        streamed = [bar.values[text] for bar in bars]
        np.testing.assert_allclose(whole.values(parse(text, kind)), streamed, 1e-6, 1e-9)


def test_a_state_carries_on_from_json_and_forgets_what_is_no_longer_watched():
    candles, inputs = awkward_market()
    watch = Watch([Watched(900, "macd_hist > 0 or rally"), Watched(3_600, "sma(rate, 3) > 50%")])
    state = WatchState()
    bars = stream(watch, candles[:301], inputs, state)
    state = STATE.validate_json(STATE.dump_json(state))
    bars += stream(watch, candles[300:-9], inputs[300:], state)  # one candle comes twice
    assert repr(bars) == repr(stream(watch, candles[:-9], inputs))

    [first, *_] = stream(Watch([Watched(900, "sma(20)", "number")]), candles[-9:], inputs, state)
    assert first.amount("sma(20)") is not None
    assert (list(state.bars), len(state.bars[900].pasts), state.bars[900].averages) == (
        [900],
        1,
        {},
    )


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("rate > 0", False),
        ("not rate > 0", False),
        ("1 / 0 != 1", False),
        ("rate > 0 or true", True),
    ],
)
def test_what_is_missing_does_not_fire(text, fires):
    [bar] = Watch([Watched(300, text)]).take(WatchState(), awkward_market()[0][0])
    assert bar.fires(text) is fires


def as_first_released(s, at):
    """What the cues and the strategies meant before there was a language."""
    low, high, hour = min(s.quarters), max(s.quarters), at % 86_400 // 3_600
    place, (one, four, day) = (s.level - low) / (high - low), map(s.stretch, (4, 16, 96))
    return {
        "rally": one > 0.8,
        "slide": one < -0.8,
        "climb": four > 0.7,
        "sag": four < -0.7,
        "high": place > 0.85,
        "low": place < 0.15,
        "storm": s.heat > 1.15,
        "lull": s.heat < 0.65,
        "crowd": s.crowding > 1.3,
        "desert": s.crowding < 0.55,
        "asia": hour < 8,
        "europe": 8 <= hour < 16,
        "america": hour >= 16,
        "weekend": is_weekend(at),
        "momentum": one > 1 and four > 0,
        "trend": day > 0.4 and four > 0.4 and one < 0.3,
        "reversion": four < -0.9 and one > -0.3,
        "breakout": s.level > max(s.quarters[:-1]),
        "capitulation": one < -1.3 and s.crowding > 1.3,
        "squeeze": max(s.hours[-3:]) < 0.9 * s.usual_volatility and one > 0.4,
    }


def test_the_cues_and_the_six_strategies_can_be_written_in_it():
    texts = [*CUES, *STRATEGY_CONDITIONS.values()]
    watch, state, senses = Watch(Watched(900, text) for text in texts), WatchState(), Senses()
    fired = set()
    for index, candle in enumerate(open_prices(DEMO)[: 8 * 1_440]):
        senses.take(candle)
        for bar in watch.take(state, candle):
            if index > 1_440:
                expected = {
                    STRATEGY_CONDITIONS.get(name, name)
                    for name, holds in as_first_released(senses, bar.closes_at).items()
                    if holds
                }
                # The mind rounds its past levels, which can turn a tie with the day's high.
                tie = {STRATEGY_CONDITIONS["breakout"]} if _ties(senses) else set()
                assert set(filter(bar.fires, texts)) - tie == expected - tie
                fired |= expected
    assert fired == set(texts)


def _ties(senses):
    return abs(senses.level - max(senses.quarters[:-1])) < 1e-6
