"""Listing and replacing a rule's numbers, for sweeps and for dreamed variations."""

from collections.abc import Iterator, Mapping
from itertools import count
from math import isfinite
from typing import NamedTuple

from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.rule import BOUNDS, MOST_HOLD_HOURS, Rule, make_rule
from apps.golems.mind.protocol.language.spelling import figure, spell
from apps.golems.mind.protocol.language.tree import LARGEST_NUMBER, MIRRORED, Node, number
from apps.golems.mind.protocol.language.vocabulary import WORDS, is_share

_SCALES = {"rsi": (0, 100, 0), "hour": (0, 24, 1), "weekday": (0, 6, 1), "day_position": (0, 1, 0)}


class Number(NamedTuple):
    field: str
    label: str  # such as "the length in rsi(14)"
    value: float
    least: float = -LARGEST_NUMBER
    most: float = LARGEST_NUMBER
    step: float = 0  # it is a multiple of this, unless that is 0
    is_share: bool = False

    @property
    def full_label(self) -> str:
        """For where the same words may stand in two fields."""
        return (
            f"{self.label}, for {self.field.replace('_', ' ')}"
            if " in " in self.label
            else self.label
        )

    def nearest(self, value: float) -> float:
        """The closest value that makes sense here, to six digits unless it has a step."""
        value = round(value / self.step) * self.step if self.step else float(f"{value:.6g}")
        return float(min(max(value, self.least), self.most))

    def show(self, value: float) -> str:
        return figure(value, percent=self.is_share)


def numbers(rule: Rule) -> list[Number]:
    """In the order of the rule's fields, and then as they are written."""
    found: list[Number] = []
    for field, tree in rule.trees().items():
        if tree.op == "number":
            label = f"the {field.replace('_', ' ')}"
            found.append(Number(field, label, tree.value, *BOUNDS[field], is_share=True))
        found += _within(field, tree)
    if rule.hold_hours:
        label = "the hours to hold"
        found.append(Number("hold_hours", label, rule.hold_hours, 0.25, MOST_HOLD_HOURS, 0.25))
    return found


def with_numbers(rule: Rule, values: Mapping[int, float]) -> Rule:
    """`rule` with the numbers at these places in `numbers(rule)` replaced, or a `RuleError`."""
    if not all(map(isfinite, values.values())):
        raise RuleError("A rule's numbers must be finite.")
    places = count()

    def replaced(node: Node) -> Node:
        if node.op == "number":
            return number(values.get(next(places), node.value))
        return node._replace(args=tuple(map(replaced, node.args)))

    fields = rule.model_dump()
    for field, tree in rule.trees().items():
        if (varied := replaced(tree)) != tree:
            fields[field] = spell(varied, percent=field in BOUNDS)
    if rule.hold_hours:
        fields["hold_hours"] = values.get(next(places), rule.hold_hours)
    return make_rule(**fields)


def _within(field: str, node: Node) -> Iterator[Number]:
    parameters = WORDS[node.op].parameters if node.op in WORDS else ()
    for index, arg in enumerate(node.args):
        if arg.op != "number":
            yield from _within(field, arg)
        elif (place := index - len(node.args) + len(parameters)) >= 0:
            name, _, least, most, step = parameters[place]
            yield Number(field, f"the {name} in {spell(node)}", arg.value, least, most, step)
        else:
            other = node.args[1 - index] if node.op in MIRRORED else arg
            least, most, step = _SCALES.get(other.op, (-LARGEST_NUMBER, LARGEST_NUMBER, 0))
            label = f"the {figure(arg.value, percent=is_share(other))} in {spell(node)}"
            yield Number(field, label, arg.value, least, most, step, is_share(other))
