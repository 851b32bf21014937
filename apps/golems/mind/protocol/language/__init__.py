"""The rule language, in which owners, strategies and hypotheses say when to act.

    tree = parse("RSI < 30 && close > sma(200)")  # or a RuleError that points at the place
    spell(tree), canonical(tree), english(tree)
    rule = make_rule(bar="30m", buy=..., sell=...)
    numbers(rule), with_numbers(rule, {0: 21})
    Watch(rule.watched()).take(state, candle, inputs)  # the bars that this candle closed

An expression is data, and is never run as code. `vectorised` evaluates it over whole arrays for
backtests. It needs numpy, so the mind does not import it.
"""

from apps.golems.mind.protocol.language.bars import bar_name, bar_seconds
from apps.golems.mind.protocol.language.english import english
from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.parser import parse
from apps.golems.mind.protocol.language.rule import Rule, make_rule
from apps.golems.mind.protocol.language.spelling import canonical, spell
from apps.golems.mind.protocol.language.streaming import Inputs, Watch, Watched, WatchState
from apps.golems.mind.protocol.language.tree import Node
from apps.golems.mind.protocol.language.variations import Number, numbers, with_numbers
from apps.golems.mind.protocol.language.vocabulary import WORDS

__all__ = [
    "WORDS",
    "Inputs",
    "Node",
    "Number",
    "Rule",
    "RuleError",
    "Watch",
    "WatchState",
    "Watched",
    "bar_name",
    "bar_seconds",
    "canonical",
    "english",
    "make_rule",
    "numbers",
    "parse",
    "spell",
    "with_numbers",
]
