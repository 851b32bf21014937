"""The hourly points and daily cards that a life is charted from."""

from collections import Counter
from math import dist, inf, tanh
from operator import sub
from statistics import fmean

from apps.golems.mind.character import day_card
from apps.golems.mind.perception import oracle
from apps.golems.mind.perception.volatility import yearly
from apps.golems.mind.protocol.confidence import half_life
from apps.golems.mind.protocol.events.life import DayEnded
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Day, Hour
from apps.golems.mind.protocol.terms import CATEGORIES, DAY, HOUR, Pad, pull
from apps.golems.mind.state import DayTotals, State
from apps.golems.mind.trading import portfolio_view

_TURNING_POINT = 0.5
_MOST_TURNING_POINTS = 5
# The least move of ETH that can explain a change of mood. A trade needs none.
_TELLING_MOVES = {"market": 0.005, "shock": 0.0025, "trade": 0.0}


def mark_hour(state: State, out: Outcome) -> None:
    clocks, price, nav = state.clocks, state.senses.price, state.nav
    out.records.append(
        Hour(
            id=state.bump("hour"),
            at=out.at,
            tick=state.tick,
            price=price,
            nav=nav,
            position=state.senses.worth(state.purse.wei),
            lent=state.purse.balance("lent"),
            in_ranges=state.purse.in_ranges(price),
            mistakes=portfolio_view.mistakes(state),
            forecast=round(yearly(state.forecaster.variance), 4),
            lending_return=round(state.performance.lending_index - 1, 8),
            trading_return=round(state.performance.index - 1, 6),
            hold_return=round(state.performance.hold_return(price), 6),
            vitality=round(clocks.vitality, 4),
            economic=round(clocks.economic, 4),
            epistemic=round(clocks.epistemic, 4),
            stochastic=round(clocks.stochastic, 4),
            accuracy=round(state.oracle.accuracy, 4),
            phase=clocks.phase,
            regime=state.senses.regime,
            emotion=state.affect.emotion,
            pad=state.affect.pad,
        )
    )


def close_hour(state: State, out: Outcome) -> None:
    chronicle = state.chronicle
    state.purse.close_hour(out)
    state.performance.close_hour(state.purse)
    _note_turning_point(state)
    _judge_attention(state)
    chronicle.moods.append(state.affect.mood)
    # What it has built up: money made, and knowledge that prices have borne out.
    proven = sum(watch.confidence >= 0.7 for watch in state.study.watches)
    standing = (
        0.5 + 0.25 * tanh((state.performance.index - 1) / 0.01) + 0.25 * tanh(proven / 12 - 1)
    )
    chronicle.momentum += pull(HOUR, 12 * HOUR) * (standing - chronicle.momentum)
    mark_hour(state, out)
    if state.age // DAY > state.count("day"):
        _close_day(state, out)


def _judge_attention(state: State) -> None:
    """Count the hour's paid thoughts, and whether the hour proved worth them."""
    senses, counts = state.senses, state.counts
    thoughts = sum(state.attention.tiers[1:]) - state.count("thoughts")
    counts["thoughts"] = state.count("thoughts") + thoughts
    if senses.hours and senses.hours[-1] > senses.usual_volatility:
        counts["apt_thoughts"] = state.count("apt_thoughts") + thoughts
        state.bump("wild_hours")


def _note_turning_point(state: State) -> None:
    chronicle = state.chronicle
    swing = dist(chronicle.moods[-1], state.affect.mood) if chronicle.moods else 0.0
    recent = [
        memory
        for memory in state.study.memories
        if state.age - memory.age <= HOUR
        and abs(memory.move) >= _TELLING_MOVES.get(memory.about, inf)
    ]
    if swing > _TURNING_POINT and recent:
        cause = max(recent, key=lambda memory: memory.vividness).gist
        text = f"On day {state.age // DAY + 1}, {cause}, and I turned to {state.affect.emotion}."
        points = sorted(
            [*chronicle.turning_points, (round(swing, 3), state.age, text)], reverse=True
        )
        chronicle.turning_points = points[:_MOST_TURNING_POINTS]


def _close_day(state: State, out: Outcome) -> None:
    dawn, moods = state.chronicle.dawn, state.chronicle.moods
    dusk = DayTotals(
        dict(state.counts),
        state.oracle.hits,
        state.oracle.judged,
        state.tick,
        state.oracle.price_score,
        state.performance.pnl,
        state.purse.total(LIVING_COSTS),
        (state.forecaster.loss, state.forecaster.fixed_loss),
    )
    own, fixed = map(sub, dusk.forecast_losses, dawn.forecast_losses)
    state.chronicle.forecast_losses.append((round(own, 3), round(fixed, 3)))
    state.chronicle.dawn, state.chronicle.moods = dusk, []
    hits = [now - then for now, then in zip(dusk.hits, dawn.hits, strict=True)]
    judged = [now - then for now, then in zip(dusk.judged, dawn.judged, strict=True)]
    accuracies = oracle.by_category(hits, judged) or {"direction": 0.0}
    # Against par, or calling the direction would be the worst of every day.
    coverage = state.config.oracle.target_coverage
    margins = {
        name: share - (0.5 if name == "direction" else coverage)
        for name, share in accuracies.items()
    }
    best, worst = max(margins, key=margins.__getitem__), min(margins, key=margins.__getitem__)
    accuracy = round(sum(hits) / max(1, sum(judged)), 4)
    today = Counter(dusk.counts) - Counter(dawn.counts)
    insights, dreams = today["insights"], today["dreams"]
    number, pnl, costs = state.bump("day"), dusk.pnl - dawn.pnl, dusk.costs - dawn.costs
    ranges = max(1, sum(judged[oracle.PRICE :: len(CATEGORIES)]))
    day = Day(
        id=number,
        at=out.at,
        summary="",
        ticks=dusk.tick - dawn.tick,
        predictions=sum(judged),
        accuracy=accuracy,
        coverage=round(oracle.coverage(hits, judged) or 0.0, 4),
        interval_score=round((dusk.price_score - dawn.price_score) / ranges, 4),
        category_accuracy=accuracies,
        best_category=best,
        worst_category=worst,
        insights=insights,
        dreams=dreams,
        hypotheses_validated=today["validated"],
        trades=today["trades"],
        pnl=pnl,
        costs=costs,
        mood=Pad(*(round(fmean(axis), 3) for axis in zip(*moods, strict=True))),
        target_coverage=coverage,
        thoughts=today["thoughts"],
        apt_thoughts=today["apt_thoughts"],
        wild_hours=today["wild_hours"],
        forecast_skill=round(1 - own / fixed, 4) if fixed > 0 else None,
        half_lives={
            rule.entry_id: round(half_life(state.grimoire.entries[rule.entry_id]) / DAY, 1)
            for rule in state.desk.rules
        },
    )
    day = day_card.narrate(state, day)
    out.records.append(day)
    out.events.append(DayEnded(text=day.summary, day_id=number, accuracy=accuracy))
