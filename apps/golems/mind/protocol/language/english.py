"""A tree in plain English."""

import re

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


def english(node: Node, *, percent: bool = False) -> str:
    """A condition reads as a clause that completes "when ...", and a number as a noun."""
    if node.op == "number":
        return figure(node.value, percent=percent).replace("-", "−")
    if node.op in WORDS:
        return _word(node)
    if node.op == "==" and node.args[0].op == "weekday" and (day := _day(node.args[1])):
        return WORDS[day].english
    percent = node.op in MIRRORED and any(map(is_share, node.args))
    parts = [
        f"({english(arg)})" if needs_brackets(node, index) else english(arg, percent=percent)
        for index, arg in enumerate(node.args)
    ]
    if len(parts) == 1:
        return ("it is not so that " if node.op == "not" else "minus ") + parts[0]
    joint = f" {_OPERATORS.get(node.op, node.op)} "
    # Without the comma, "not" would seem to reach over what follows it.
    return (f",{joint}" if any(arg.op == "not" for arg in node.args[:-1]) else joint).join(parts)


def _day(node: Node) -> str:
    return DAYS[int(node.value)] if node.op == "number" and node.value in range(7) else ""


def _word(node: Node) -> str:
    word = WORDS[node.op]
    args = [
        english(arg) if arg.op == "number" or arg.op in WORDS else f"({english(arg)})"
        for arg in node.args
    ]
    source = args.pop(0) if word.source else ""
    of = f" of {source}" if source and node.args[0].op != word.source else ""
    text = word.english.format(*args, of=of, source=source).replace("last 1 hours", "last hour")
    return re.sub(r"\b(?<!\.)1 (bar|deviation)s", r"one \1", text)
