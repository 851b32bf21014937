"""Running rules' indicators over past prices, so that a Golem can use them from its first bar."""

from collections.abc import Callable, Iterable, Sequence

from apps.golems.mind.perception import lookout
from apps.golems.mind.perception.senses import WARMUP_SECONDS, Senses
from apps.golems.mind.perception.volatility import Forecaster
from apps.golems.mind.protocol.language import Inputs, Rule, Watch, WatchState
from apps.golems.mind.protocol.language.vocabulary import lookback
from apps.golems.mind.protocol.legacy import Birth
from apps.golems.mind.protocol.terms import DAY
from apps.market.candles import Candle
from apps.market.yields import YieldRow, rows_between

LONGEST_PAST = 250 * DAY
_SETTLING = 4  # look-backs, after which an exponential average has all but forgotten its start
_LONGEST_GAP = 3 * DAY  # as in a backtest, indicators start again after a longer one

# The candles that closed, and the rows that became known, in (after, until].
PastReader = Callable[[int, int], tuple[Iterable[Candle], Sequence[YieldRow]]]


def primer(rules: Sequence[Rule], until: int, read_past: PastReader) -> WatchState | None:
    if not rules:
        return None
    candles, rows = read_past(until - max(map(_past_needed, rules)), until)
    watch = Watch(each for rule in rules for each in rule.watched())
    has_inputs = any(rule.uses(word) for rule in rules for word in Inputs._fields)
    state, senses, forecaster, known = WatchState(), Senses(), Forecaster(), Inputs()
    for candle in candles:
        seen_until = state.measures.last_close_at
        if candle.opens_at - seen_until > _LONGEST_GAP:
            state = WatchState()
        if has_inputs:
            forecaster.study(senses, candle)
            for row in rows_between(rows, seen_until, candle.closes_at):
                senses.take_row(row)
            known = lookout.inputs(senses, forecaster.variance)
        watch.take(state, candle, known)
    return state if until - state.measures.last_close_at <= _LONGEST_GAP else None


def primed(birth: Birth, read_past: PastReader) -> Birth:
    """`birth`, with the past of the rules that it is taught or inherits."""
    inherited = birth.inheritance.entries if birth.inheritance else ()
    rules = [*birth.config.rules, *(entry.rule for entry in inherited if entry.rule)]
    return birth.model_copy(update={"primer": primer(rules, birth.born_at, read_past)})


def _past_needed(rule: Rule) -> int:
    bars = max(map(lookback, rule.trees().values())) + 1
    return min(WARMUP_SECONDS + _SETTLING * bars * rule.bar_seconds, LONGEST_PAST)
