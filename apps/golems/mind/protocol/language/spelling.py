"""A tree as text that parses back to it."""

from decimal import Decimal

from apps.golems.mind.protocol.language.tree import MIRRORED, Node, joined
from apps.golems.mind.protocol.language.vocabulary import WORDS, is_share

_BINDING = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(MIRRORED, 4)}
_BINDING |= {"+": 5, "-": 5, "*": 6, "/": 6, "negative": 7}
_CUE_ORDER = [name for name, word in WORDS.items() if word.group == "Cues"]


def spell(node: Node, *, percent: bool = False) -> str:
    """In the order in which it was written."""
    if node.op == "number":
        return figure(node.value, percent=percent)
    if word := WORDS.get(node.op):
        is_usual = node.args[:1] == (Node(word.source),) and node.op != "previous"
        args = node.args[is_usual:]
        return f"{node.op}({', '.join(map(spell, args))})" if args else node.op
    percent = node.op in MIRRORED and any(map(is_share, node.args))
    parts = [
        f"({spell(arg)})" if needs_brackets(node, index) else spell(arg, percent=percent)
        for index, arg in enumerate(node.args)
    ]
    if len(parts) == 1:
        return ("not " if node.op == "not" else "-") + parts[0]
    return f" {node.op} ".join(parts)


def canonical(node: Node) -> str:
    """One spelling for trees that differ only in order, repetition or the side of a comparison."""
    return spell(_ordered(node))


def figure(value: float, *, percent: bool = False) -> str:
    if value and abs(value) < 1e-6:
        return repr(value)
    digits = Decimal(repr(value)).scaleb(2 if percent else 0).normalize()
    return f"{digits:f}{'%' if percent else ''}"


def needs_brackets(node: Node, index: int) -> bool:
    inner, outer = _BINDING.get(node.args[index].op, 8), _BINDING[node.op]
    if (node.op, node.args[index].op) == ("or", "and"):
        return True  # for the reader's sake
    return inner < outer or (inner == outer and index > 0)


def _ordered(node: Node) -> Node:
    args = [_ordered(arg) for arg in node.args]
    if node.op in ("and", "or"):
        flat = joined(node.op, args).args
        return joined(node.op, sorted(set(flat), key=_rank))
    if node.op == "not" and args[0].op == "not":
        return args[0].args[0]
    if node.op in MIRRORED and (_rank(args[1]), MIRRORED[node.op]) < (_rank(args[0]), node.op):
        return Node(MIRRORED[node.op], (args[1], args[0]))
    if node.op in ("+", "*", "min", "max"):
        args.sort(key=_rank)
    return node._replace(args=tuple(args))


def _rank(node: Node) -> tuple[int, int, str]:
    """Cues in the order that claims keep them, then plain words, then the rest, then numbers."""
    if node.op in _CUE_ORDER:
        return 0, _CUE_ORDER.index(node.op), ""
    return 1, 2 if node.op == "number" else bool(node.args), spell(node)
