"""Finding a word, and checking what it was given."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.tokens import Token
from apps.golems.mind.protocol.language.tree import Node, number
from apps.golems.mind.protocol.language.vocabulary import SYNONYMS, WORDS, Parameter, usage

_WITH_LENGTH = re.compile(r"([a-z_]*[a-z])_?([0-9]{1,9})")
_NO_POSITION = "A rule reads the market, and not its own trade. It can sell after a set time."
_ADVICE = {
    **dict.fromkeys(("bollinger", "bb", "bbands"), "Name a band: bb_upper(20, 2) or bb_lower."),
    **dict.fromkeys(("cross", "crosses"), "Say which way: crosses above, or crosses below."),
    **dict.fromkeys(("profit", "gain", "loss", "stop", "stoploss", "entry"), _NO_POSITION),
    "volatility": "Use forecast, heat, atr(14) or stdev(20).",
    "yield": "Use rate for lending, or pool_yield for the pool.",
}


class Part(NamedTuple):
    """A node, and where in the text it stands."""

    node: Node
    start: int
    end: int


def look_up(text: str, token: Token) -> tuple[str, list[Part]]:
    """The word's own name, and the length in a name such as sma200."""
    name, args = token.text, []
    if found := _WITH_LENGTH.fullmatch(name):
        name, args = found[1], [Part(number(int(found[2])), token.start, token.end)]
    if (known := SYNONYMS.get(name, name)) in WORDS:
        return known, args
    unknown = f"There is no word “{token.text[:30]}”."
    if name in _ADVICE:
        raise RuleError(f"{unknown} {_ADVICE[name]}", text, token.start, token.end)
    guesses = [each for each in WORDS if sorted(each) == sorted(name)]
    guesses += get_close_matches(name[:30], [*WORDS, *SYNONYMS], n=1)
    if not guesses:
        advice = "Try close, volume, sma(20) or rsi(14)."
        raise RuleError(f"{unknown} {advice}", text, token.start, token.end)
    guess = SYNONYMS.get(guesses[0], guesses[0])
    put = guess + token.text.removeprefix(name)
    raise RuleError(f"{unknown} Did you mean {guess}?", text, token.start, token.end, put=put)


def call(text: str, name: str, args: list[Part], start: int, end: int) -> Node:
    """The word with all its arguments: any series first, and defaults for what was left out."""
    word, example = WORDS[name], usage(name)
    series = args[: word.operands]
    settings = args[word.operands :]
    if word.source and settings and settings[0].node.op != "number":
        series = [settings.pop(0)]
    elif word.source and len(settings) > 1 and settings[-1].node.op != "number":
        series = [settings.pop()]
    elif word.source:
        series = [Part(Node(word.source), start, end)]
    if len(series) < word.operands or len(settings) > len(word.parameters):
        raise RuleError(f"{name} is written like this: {example}.", text, start, end, put=example)
    for parameter, given in zip(word.parameters, settings, strict=False):
        _check_setting(text, name, parameter, given)
    nodes = [part.node for part in (*series, *settings)]
    for parameter in word.parameters[len(settings) :]:
        if parameter.default is None:
            problem = f"{name} needs a length in bars, such as {example}."
            raise RuleError(problem, text, start, end, put=None if args else example)
        nodes.append(number(parameter.default))
    return Node(name, tuple(nodes))


def _check_setting(text: str, name: str, parameter: Parameter, given: Part) -> None:
    least, most, step = parameter.least, parameter.most, parameter.step
    value, is_plain = given.node.value, given.node.op == "number"
    if is_plain and least <= value <= most and not (step and value % step):
        return
    sort = "a whole number" if step == 1 else f"a multiple of {step:g}" if step else "a number"
    nearest = min(max(round(value / step) * step if step else value, least), most)
    raise RuleError(
        f"The {parameter.name} of {name} must be {sort} from {least:g} to {most:,g}.",
        text,
        given.start,
        given.end,
        put=f"{nearest:g}" if is_plain and not text[given.start].isalpha() else None,
    )
