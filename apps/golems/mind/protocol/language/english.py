"""A tree in plain English."""

import re
from functools import partial

from apps.golems.mind.protocol.language.bars import bar_adjective
from apps.golems.mind.protocol.language.spelling import figure, needs_brackets
from apps.golems.mind.protocol.language.tree import MIRRORED, Node
from apps.golems.mind.protocol.language.vocabulary import DAYS, WORDS, is_share

_OPERATORS = {
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    "==": "is",
    "!=": "is not",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
}
# These mean much the same on any bar, so their length can be given as a time. RSI does not.
_OVER_A_TIME = ("change", "highest", "lowest", "sma", "ema")


def english(node: Node, *, percent: bool = False, bar_seconds: int = 0) -> str:
    """A condition reads as a clause that completes "when ...", and a number as a noun."""
    read = partial(english, bar_seconds=bar_seconds)
    if node.op == "number":
        return figure(node.value, percent=percent).replace("-", "−")
    if node.op in WORDS:
        return _word(node, bar_seconds)
    if node.op == "==" and node.args[0].op == "weekday" and (day := _day(node.args[1])):
        return WORDS[day].english
    percent = node.op in MIRRORED and any(map(is_share, node.args))
    parts = [
        f"({read(arg)})" if needs_brackets(node, index) else read(arg, percent=percent)
        for index, arg in enumerate(node.args)
    ]
    if len(parts) == 1:
        return ("it is not so that " if node.op == "not" else "minus ") + parts[0]
    joint = f" {_OPERATORS.get(node.op, node.op)} "
    # Without the comma, "not" would seem to reach over what follows it.
    return (f",{joint}" if any(arg.op == "not" for arg in node.args[:-1]) else joint).join(parts)


def _day(node: Node) -> str:
    return DAYS[int(node.value)] if node.op == "number" and node.value in range(7) else ""


def _word(node: Node, bar_seconds: int) -> str:
    word, read = WORDS[node.op], partial(english, bar_seconds=bar_seconds)
    args = [
        read(arg) if arg.op == "number" or arg.op in WORDS else f"({read(arg)})"
        for arg in node.args
    ]
    source = args.pop(0) if word.source else ""
    of = f" of {source}" if source and node.args[0].op != word.source else ""
    template = word.english
    if bar_seconds and node.op in _OVER_A_TIME:
        template = template.replace("{}-bar", bar_adjective(int(node.args[-1].value) * bar_seconds))
    text = template.format(*args, of=of, source=source).replace("last 1 hours", "last hour")
    return re.sub(r"\b(?<!\.)1 (bar|deviation)s", r"one \1", text)
