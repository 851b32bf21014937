"""What a backtest or a sweep was run on, and what the record lacked."""

from datetime import UTC, datetime
from typing import Any

import numpy as np

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.language import Rule
from apps.trials.backtests.results import Tested
from apps.trials.backtests.timeline import Timeline

_INPUT_NOUNS = {"rate": "lending rate", "pool_yield": "yield of the pool", "forecast": "forecast"}


def setting_of(
    timeline: Timeline,
    rule: Rule,
    funding: float,
    unaffordable: int = 0,
    *,
    shows_lending: bool = False,
) -> Tested:
    market, notes = timeline.market, []
    for (_, before), (_, after) in zip(market.stretches, market.stretches[1:], strict=False):
        notes.append(
            f"There are no prices from {_day(before.closes_at[-1])} to {_day(after.opens_at[0])}."
            " Neither the rule nor holding counts the jump across that gap."
        )
    lacks = [
        (noun, name, f"Conditions on {name} do not fire") for name, noun in _INPUT_NOUNS.items()
    ]
    lacks = [each for each in lacks if rule.uses(each[1])]
    if rule.open_range:
        lacks.append(("record of the pool", "pool_liquidity", "No range is open"))
    if rule.lend or shows_lending:
        lacks.append(("lending rate", "rate", "Lending earns nothing"))
    for noun, name, effect in lacks:
        if (missing := float(np.mean(np.isnan(market.input(name))))) >= 0.001:
            share = "all" if missing == 1 else words.percent(missing)
            notes.append(f"There is no {noun} for {share} of this time. {effect} then.")
    if rule.buy and np.isnan(timeline.values(rule, "buy")).all():
        notes.append("The buy condition never had a value: it lacks an input, or enough bars.")
    if unaffordable:
        skipped = words.count(unaffordable, "signal")
        notes.append(f"It let {skipped} pass, as too little cash was left to be worth the costs.")
    return Tested(
        rule=rule,
        reading=rule.english(),
        starts_at=moment(market.prices.opens_at[0]),
        ends_at=moment(market.prices.closes_at[-1]),
        funding=funding,
        notes=notes,
    )


def moment(at: int | np.integer[Any]) -> datetime:
    return datetime.fromtimestamp(int(at), UTC)


def _day(at: int) -> str:
    return f"{moment(at).day} {moment(at):%b %Y}"
