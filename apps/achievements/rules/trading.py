"""Trades. A win or a loss is of real money, after all costs."""

from collections.abc import Callable
from math import inf

from django.db.models import OuterRef, Q, Subquery

from apps.achievements.life_reading import LifeReading, Vigil, on
from apps.golems import stored_records
from apps.golems.mind.protocol.events.conduct import ShadowClosed, Steered, Swapped, WarningHeeded
from apps.golems.mind.protocol.records import Entry, Hypothesis, Trade
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Record

_COLD_STREAK = 5
_UNDER_WATER = -0.02
_LIGHT_TRADES, _CALLS = 20, 100
_EXIT_FALL, _FORETOLD_FALL = 0.05, 0.02
_RALLY = 0.3
_LEAST_CROWD, _CONTRARY_GAIN = 5, 0.04
# It can only obey or fail to obey an order to dream or to wake.
_OPINIONS = ("careful", "bold", "thrifty", "curious")


@on(ShadowClosed)
def _practised(life: LifeReading, event: ShadowClosed) -> None:
    life.feat("first_trade")


@on(Steered)
def _steered(life: LifeReading, event: Steered) -> None:
    life.memory.defiant |= event.choice in _OPINIONS and not event.agrees


@on(WarningHeeded)
def _heeded(life: LifeReading, event: WarningHeeded) -> None:
    life.feat("once_burned")
    trade = life.record(Trade, event.trade_id)
    if trade.shadow and life.record(Entry, event.entry_id).origin.dreamed:
        _watch_for_fall(life, "forewarned", trade.entry_price * (1 - _FORETOLD_FALL))


@on(Swapped)
def _swapped(life: LifeReading, event: Swapped) -> None:
    if event.pnl is None:
        life.feat("out_of_the_shadows")
        return
    memory, trade, won = life.memory, life.record(Trade, event.trade_id), event.pnl > 0
    if won:
        _won(life, trade, event.pnl)
    life.streak("win_streak", holds=won)
    memory.loss_streak = memory.loss_streak + 1 if event.pnl < 0 else 0
    memory.defiant = False
    memory.calls = (memory.calls + "01"[event.price > trade.entry_price])[-_CALLS:]
    life.note("right_calls", memory.calls.count("1"))
    _weigh_costs(life, event.pnl, trade.fees + trade.slippage + trade.gas)
    _watch_for_fall(life, "clean_exit", event.price * (1 - _EXIT_FALL))


def _won(life: LifeReading, trade: Trade, pnl: int) -> None:
    memory = life.memory
    life.count("wins")
    life.collect("regimes_won", trade.regime)
    life.collect("strategies_won", trade.method)
    if memory.wakes_at_age is not None:
        life.count("wins_asleep")
    feats: dict[str, Callable[[], bool]] = {
        "cold_streak": lambda: memory.loss_streak >= _COLD_STREAK,
        "diamond_hands": lambda: trade.worst_return <= _UNDER_WATER,
        "its_own_mind": lambda: memory.defiant,
        "momentum": lambda: life.almanac.at(life.at).month_move > _RALLY,
        "dream_to_deed": lambda: _was_dreamed(life, trade),
        "contrarian": lambda: (
            pnl >= _CONTRARY_GAIN * trade.stake and _crowd_was_out(life.golem, trade.at)
        ),
    }
    for key, holds in feats.items():
        if key not in life.earned and holds():
            life.feat(key)


def _weigh_costs(life: LifeReading, pnl: int, cost: int) -> None:
    trades = life.memory.trades = [*life.memory.trades, (pnl, cost)][-_LIGHT_TRADES:]
    net, costs = map(sum, zip(*trades, strict=True))
    if len(trades) == _LIGHT_TRADES and 2 * costs < net + costs:
        life.feat("light_touch")


def _watch_for_fall(life: LifeReading, feat: str, price: float) -> None:
    life.memory.vigils.append(Vigil(feat=feat, due_at=life.at + DAY, price=price))


def _was_dreamed(life: LifeReading, trade: Trade) -> bool:
    idea = life.record(Entry, trade.heuristic_id).parent_id
    return (
        idea is not None and stored_records.rows(life.golem.pk, Hypothesis, entry_id=idea).exists()
    )


def _crowd_was_out(golem: Golem, at: int) -> bool:
    """By each other Golem's last real trade until then. It holds one position at a time."""
    trades = Record.objects.filter(
        golem=OuterRef("pk"), kind=Trade.kind, at__lte=at, data__shadow=False
    )
    living = Golem.objects.filter(Q(died_at=None) | Q(died_at__gt=at), born_at__lt=at)
    last_trades = living.exclude(pk=golem.pk).annotate(
        trade=Subquery(trades.order_by("-number").values("data")[:1])
    )
    out = [
        trade is None or (trade["closed_at"] or inf) <= at
        for trade in last_trades.values_list("trade", flat=True)
    ]
    return len(out) >= _LEAST_CROWD and 10 * sum(out) >= 9 * len(out)
