"""A whole rule, as TOML, forms and JSON share it."""

from typing import Any, Self

from pydantic import Field, ValidationError, ValidationInfo, field_validator, model_validator

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.language.bars import bar_adjective, bar_name, bar_seconds
from apps.golems.mind.protocol.language.english import english
from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.parser import parse
from apps.golems.mind.protocol.language.spelling import canonical, figure, spell
from apps.golems.mind.protocol.language.streaming import Watched
from apps.golems.mind.protocol.language.tree import Kind, Node
from apps.golems.mind.protocol.terms import Shape

MOST_NAME_CHARACTERS = 60
MOST_HOLD_HOURS = 8_760
EXPRESSIONS: dict[str, Kind] = {
    "buy": "condition",
    "sell": "condition",
    "size": "number",
    "lend": "condition",
    "open_range": "condition",
    "close_range": "condition",
    "range_width": "number",
}
# What holds where the field is empty.
DEFAULTS = {"size": "100%", "range_width": "10%"}
# The least and the most that these can come to. An expression is kept between them.
BOUNDS = {"size": (0.0, 1.0), "range_width": (0.001, 1.0)}
_NEEDS = {"sell": "buy", "close_range": "open_range", "range_width": "open_range"}


class Rule(Shape):
    """Expressions are kept as they were typed. An empty one is not used."""

    name: str = Field("", description="What you call it.")
    bar: str = Field("1h", description="It decides as each bar of this length closes.")
    buy: str = Field("", description="When to buy ETH.")
    sell: str = Field("", description="When to sell it.")
    hold_hours: float | None = Field(
        None, gt=0, le=MOST_HOLD_HOURS, description="Sell after this long, if it has not yet."
    )
    size: str = Field("", description="The share to put into a buy or a range. Empty: all of it.")
    lend: str = Field("", description="While this holds, idle cash is lent.")
    open_range: str = Field("", description="When to open a range in the pool.")
    close_range: str = Field("", description="When to close it.")
    range_width: str = Field("", description="How far it reaches each way. Empty: 10%.")

    @field_validator("name")
    @classmethod
    def _tidy_name(cls, name: str) -> str:
        name = " ".join(name.split())
        # A zero-width joiner is part of many emoji.
        if len(name) > MOST_NAME_CHARACTERS or not name.replace("\u200d", "").isprintable():
            raise RuleError(f"A name is at most {MOST_NAME_CHARACTERS} printable characters.")
        return name

    @field_validator("bar", mode="before")
    @classmethod
    def _tidy_bar(cls, bar: object) -> str:
        return bar_name(bar_seconds(str(bar)))

    @field_validator(*EXPRESSIONS, mode="before")
    @classmethod
    def _check_expression(cls, given: object, info: ValidationInfo) -> object:
        """TOML's `size = 0.5` and `lend = true` are expressions too."""
        text = str(given) if isinstance(given, int | float) else given
        if not isinstance(text, str):
            return text
        if text := text.strip():
            node = parse(text, EXPRESSIONS[str(info.field_name)])
            least, most = BOUNDS.get(str(info.field_name), (0, 0))
            if node.op == "number" and not least <= node.value <= most:
                span = f"{figure(least, percent=True)} to {figure(most, percent=True)}"
                put = f"{figure(node.value)}%" if 1 < node.value <= 100 else None
                hint = f" Did you mean {put}?" if put else ""
                raise RuleError(f"This is a share, from {span}.{hint}", text, 0, len(text), put=put)
        return text

    @model_validator(mode="after")
    def _check_actions(self) -> Self:
        for field, needed in (_NEEDS | {"hold_hours": "buy"}).items():
            if getattr(self, field) and not getattr(self, needed):
                raise RuleError(f"A rule with {field} needs {needed} too.")
        if not (self.buy or self.lend or self.open_range):
            raise RuleError("A rule must say when to buy, to lend or to open a range.")
        return self

    @property
    def bar_seconds(self) -> int:
        return bar_seconds(self.bar)

    def text(self, field: str) -> str:
        return str(getattr(self, field)) or DEFAULTS.get(field, "never")

    def tree(self, field: str) -> Node:
        return parse(self.text(field), EXPRESSIONS[field])

    def trees(self) -> dict[str, Node]:
        """Of the expressions that it has."""
        return {field: self.tree(field) for field in EXPRESSIONS if getattr(self, field)}

    def uses(self, word: str) -> bool:
        return any(node.op == word for tree in self.trees().values() for node in tree.walk())

    def watched(self) -> list[Watched]:
        """What a `Watch` needs, to give a value for `text(field)` of every field."""
        bar = self.bar_seconds
        return [Watched(bar, self.text(field), kind) for field, kind in EXPRESSIONS.items()]

    def canonical(self) -> str:
        """Equal for two rules that say the same, whatever their names."""
        parts = [f"bar: {self.bar}"]
        for field, kind in EXPRESSIONS.items():
            if self.tree(field) != parse(DEFAULTS.get(field, "never"), kind):
                parts.append(f"{field}: {canonical(self.tree(field))}")
        if self.hold_hours:
            parts.append(f"hold_hours: {figure(self.hold_hours)}")
        return "; ".join(parts)

    def spelled(self, field: str) -> str:
        return spell(self.tree(field), percent=field in BOUNDS)

    def english(self) -> list[str]:
        """A sentence for each thing that it does."""
        sentences = [f"Decide as each {bar_adjective(self.bar_seconds)} bar closes."]
        if self.buy:
            sentences.append(f"Buy ETH {self._when('buy')}.")
            ends = [self._when("sell")] if self.sell else []
            if self.hold_hours:
                hours = "one hour" if self.hold_hours == 1 else f"{figure(self.hold_hours)} hours"
                ends.append(f"after {hours}")
            sentences.append(f"Sell {', or '.join(ends)}." if ends else "Never sell.")
        if self.open_range:
            width = english(self.tree("range_width"), percent=True)
            sentences.append(f"Open a range {self._when('open_range')}, {width} each way.")
            closing = f"close it {self._when('close_range')}" if self.close_range else "keep it"
            sentences.append(f"{words.capital(closing)}.")
        if self.size:
            sentences.append(f"The share to stake is {english(self.tree('size'), percent=True)}.")
        if self.lend:
            sentences.append(f"Lend idle cash {self._when('lend', 'while')}.")
        return sentences

    def _when(self, field: str, conjunction: str = "when") -> str:
        tree = self.tree(field)
        plain = {"always": "at every chance", "never": "at no time"}
        return plain.get(tree.op) or f"{conjunction} {english(tree, bar_seconds=self.bar_seconds)}"


def make_rule(**fields: Any) -> Rule:
    """A `Rule`, or a `RuleError` for its first mistake, with the `field` that it is in."""
    try:
        return Rule(**fields)
    except ValidationError as invalid:
        raise mistakes(invalid)[0] from None


def mistakes(invalid: ValidationError) -> list[RuleError]:
    found = []
    for each in invalid.errors():
        cause = each.get("ctx", {}).get("error")
        error = cause if isinstance(cause, RuleError) else RuleError(f"{each['msg']}.")
        error.field = str(each["loc"][-1]) if each["loc"] else ""
        found.append(error)
    return found
