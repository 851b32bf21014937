"""Every word of the language: what it takes, and how it reads. `program` computes them."""

from typing import Literal, NamedTuple

from apps.golems.mind.protocol.cues import CUES
from apps.golems.mind.protocol.language.tree import MOST_BARS, Kind, Node

Group = Literal["Prices", "Indicators", "Arithmetic", "Time", "The market", "Inputs", "Cues"]


class Parameter(NamedTuple):
    """A setting of a word. It is written as a plain number."""

    name: str
    default: float | None
    least: float = 1
    most: float = MOST_BARS
    step: float = 1  # 0 for any number


class Word(NamedTuple):
    group: Group
    english: str  # with a {} for each operand, then each parameter; {of} names an unusual source
    parameters: tuple[Parameter, ...] = ()
    source: str = ""  # if it reads a series, the one that it reads unless told otherwise
    operands: int = 0  # the numbers that it must be given, which may be any expressions
    kind: Kind = "number"
    is_share: bool = False  # so a number beside it reads as a percentage
    definition: str = ""  # in other words of the language

    def parameters_of(self, node: Node) -> tuple[Node, ...]:
        return node.args[len(node.args) - len(self.parameters) :]


def _bars(default: float | None = None, least: int = 1) -> tuple[Parameter]:
    return (Parameter("length", default, least),)


def _indicator(english: str, parameters: tuple[Parameter, ...], source: str = "close") -> Word:
    return Word("Indicators", english, parameters, source)


def _condition(group: Group, english: str, definition: str) -> Word:
    return Word(group, english, kind="condition", definition=definition)


_BAND = (*_bars(20, 2), Parameter("width", 2, 0.1, 10, 0))
_MACD = (Parameter("fast length", 12), Parameter("slow length", 26))
_SIGNAL = (*_MACD, Parameter("signal length", 9))
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Where a condition belongs, `high` and `low` are these cues. Elsewhere they are the bar's prices.
CUES_NAMED_AS_PRICES = {"high": "near_high", "low": "near_low"}
_CUE_DEFINITIONS = {
    "rally": "stretch(1) > 0.8",
    "slide": "stretch(1) < -0.8",
    "climb": "stretch(4) > 0.7",
    "sag": "stretch(4) < -0.7",
    "high": "day_position > 85%",
    "low": "day_position < 15%",
    "storm": "heat > 1.15",
    "lull": "heat < 0.65",
    "crowd": "crowding > 1.3",
    "desert": "crowding < 0.55",
    "asia": "hour < 8",
    "europe": "hour >= 8 and hour < 16",
    "america": "hour >= 16",
    "weekend": "weekday >= 5",
}

WORDS: dict[str, Word] = {
    "close": Word("Prices", "the price"),
    "open": Word("Prices", "the bar's open"),
    "high": Word("Prices", "the bar's high"),
    "low": Word("Prices", "the bar's low"),
    "volume": Word("Prices", "the volume"),
    "sma": _indicator("the {}-bar average{of}", _bars()),
    "ema": _indicator("the {}-bar exponential average{of}", _bars()),
    "rsi": _indicator("the {}-bar RSI{of}", _bars(14, 2)),
    "atr": _indicator("the {}-bar average true range", _bars(14), ""),
    "stdev": _indicator("the {}-bar standard deviation{of}", _bars(20, 2)),
    "bb_upper": _indicator("the upper Bollinger band{of} ({} bars, {} deviations)", _BAND),
    "bb_lower": _indicator("the lower Bollinger band{of} ({} bars, {} deviations)", _BAND),
    "macd": _indicator("the MACD line{of} ({} and {} bars)", _MACD),
    "macd_signal": _indicator("the MACD signal line{of} ({}, {} and {} bars)", _SIGNAL),
    "macd_hist": _indicator("the MACD histogram{of} ({}, {} and {} bars)", _SIGNAL),
    "highest": _indicator("the {}-bar high{of}", _bars(), "high"),
    "lowest": _indicator("the {}-bar low{of}", _bars(), "low"),
    "change": _indicator("the {}-bar change{of}", _bars(1))._replace(is_share=True),
    "previous": _indicator("{source} as it was {} bars ago", _bars(1)),
    "abs": Word("Arithmetic", "the size of {}", operands=1),
    "min": Word("Arithmetic", "the lesser of {} and {}", operands=2),
    "max": Word("Arithmetic", "the greater of {} and {}", operands=2),
    "hour": Word("Time", "the hour (UTC)"),
    "weekday": Word("Time", "the weekday (Monday is 0)"),
    **{
        day: _condition("Time", f"it is {day.title()}", f"weekday == {index}")
        for index, day in enumerate(DAYS)
    },
    "always": _condition("Time", "always", "0 == 0"),
    "never": _condition("Time", "never", "0 != 0"),
    "stretch": Word(
        "The market",
        "the {}-hour move in standard deviations",
        (Parameter("hours", 1, 0.25, 24, 0.25),),
    ),
    "heat": Word("The market", "volatility as a multiple of the last days'"),
    "crowding": Word("The market", "volume as a multiple of the last days'"),
    "swell": Word(
        "The market",
        "the wildest of the last {} hours as a multiple of a usual hour",
        (Parameter("hours", 1, 1, 24),),
    ),
    "day_position": Word("The market", "the price's place in the day's range", is_share=True),
    "rate": Word("Inputs", "the lending rate", is_share=True),
    "pool_yield": Word("Inputs", "the pool's yield", is_share=True),
    "forecast": Word("Inputs", "the forecast of volatility", is_share=True),
    **{
        CUES_NAMED_AS_PRICES.get(cue, cue): _condition("Cues", CUES[cue].clause, definition)
        for cue, definition in _CUE_DEFINITIONS.items()
    },
}

SYNONYMS = {
    "price": "close",
    "eth": "close",
    "vol": "volume",
    "ma": "sma",
    "average": "sma",
    "bb_middle": "sma",
    "std": "stdev",
    "stddev": "stdev",
    "bollinger_upper": "bb_upper",
    "bollinger_lower": "bb_lower",
    "upper_band": "bb_upper",
    "lower_band": "bb_lower",
    "macdsignal": "macd_signal",
    "macdhist": "macd_hist",
    "macd_histogram": "macd_hist",
    "prev": "previous",
    "shift": "previous",
    "dayofweek": "weekday",
    "lending_rate": "rate",
    "true": "always",
    "false": "never",
}


def usage(name: str) -> str:
    """An example of the word, with its usual settings."""
    word = WORDS[name]
    args = [*("open", "close")[: word.operands], *(f"{p.default or 20:g}" for p in word.parameters)]
    return f"{name}({', '.join(args)})" if args else name


def is_share(node: Node) -> bool:
    word = WORDS.get(node.op)
    if word and node.op in ("sma", "ema", "highest", "lowest", "previous", "abs"):
        return is_share(node.args[0])
    return word is not None and word.is_share


def lookback(node: Node) -> int:
    """No fewer than the bars that must pass before `node` has a value."""
    own = 0.0
    if (word := WORDS.get(node.op)) and word.group == "Indicators":
        settings = zip(word.parameters, word.parameters_of(node), strict=True)
        own = sum(arg.value for each, arg in settings if each.name.endswith("length"))
    return int(own) + max(map(lookback, node.args), default=0)
