"""Text to a tree. From loosest to tightest: or, and, not, comparisons, + and -, * and /."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from apps.golems.mind.protocol.language import calls, tree
from apps.golems.mind.protocol.language.calls import Part
from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.tokens import Token, tokenise
from apps.golems.mind.protocol.language.tree import MIRRORED, Kind, Node, joined, number
from apps.golems.mind.protocol.language.vocabulary import (
    CUES_NAMED_AS_PRICES,
    DAYS,
    WORDS,
    lookback,
)

_TOO_DEEP = f"This is nested more than {tree.MOST_DEPTH} deep. Make it simpler."
_TIME_UNITS = ("m", "min", "minutes", "h", "hours", "d", "day", "days", "bars")
# A price cannot pass an extreme that includes it.
_IMPOSSIBLE = {
    *((">", price, "highest", "high") for price in ("close", "open", "high", "low")),
    *(("<", price, "lowest", "low") for price in ("close", "open", "high", "low")),
    (">", "close", "highest", "close"),
    ("<", "close", "lowest", "close"),
}


@lru_cache(maxsize=2_048)
def parse(text: str, kind: Kind = "condition") -> Node:
    """The tree of `text`, or a `RuleError`."""
    if len(text) > tree.MOST_CHARACTERS:
        raise RuleError(f"An expression can have at most {tree.MOST_CHARACTERS:,} characters.")
    node = _Parser(text).whole(kind)
    if sum(1 for _ in node.walk()) > tree.MOST_PARTS:
        problem = f"An expression can have at most {tree.MOST_PARTS} words, numbers and operators."
        raise RuleError(problem, text, 0, len(text))
    if (bars := lookback(node)) > tree.MOST_LOOKBACK:
        problem = f"This looks back {bars:,} bars, and the most is {tree.MOST_LOOKBACK:,}."
        raise RuleError(f"{problem} Use longer bars.", text, 0, len(text))
    return node


def plain_number(text: str) -> float:
    """A number as a rule would have it, such as 14, -0.5 or 2%."""
    with suppress(RuleError):
        if (node := parse(text, "number")).op == "number":
            return node.value
    raise RuleError(f"“{_short(text)}” is not a number such as 14, -0.5 or 2%.")


def kind_of(node: Node) -> Kind:
    if node.op in WORDS:
        return WORDS[node.op].kind
    return "condition" if node.op in ("and", "or", "not", *MIRRORED) else "number"


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenise(text)
        self.at = 0
        self.nesting = 0

    def whole(self, kind: Kind) -> Node:
        part = self.either()
        if self.next.kind != "end":
            raise self.unexpected()
        return self.condition(part) if kind == "condition" else self.amount(part)

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def accept(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def part(self, node: Node, start: int) -> Part:
        """`node`, which reaches from `start` to the last token taken."""
        end = self.tokens[self.at - 1].end
        if node.depth > tree.MOST_DEPTH:
            raise RuleError(_TOO_DEEP, self.text, start, end)
        return Part(node, start, end)

    def nested(self, read: Callable[[], Part]) -> Part:
        # One level of a tree can take both a sign and a bracket to write.
        if self.nesting >= 2 * tree.MOST_DEPTH:
            raise self.error(_TOO_DEEP, self.next)
        self.nesting += 1
        part = read()
        self.nesting -= 1
        return part

    def either(self) -> Part:
        return self.series_of("or", lambda: self.series_of("and", self.negation))

    def series_of(self, op: str, read: Callable[[], Part]) -> Part:
        parts = [read()]
        while self.accept(op):
            parts.append(read())
        if len(parts) == 1:
            return parts[0]
        return self.part(joined(op, [self.condition(part) for part in parts]), parts[0].start)

    def negation(self) -> Part:
        if token := self.accept("not"):
            inner = self.condition(self.nested(self.negation))
            return self.part(Node("not", (inner,)), token.start)
        return self.comparison()

    def comparison(self) -> Part:
        first = left = self.total()
        links = []
        if self.accept("between"):
            least = self.total()
            if not self.accept("and"):
                raise self.error("Give both ends, as in: rsi between 30 and 70.", self.next)
            links = [self.compare(">=", left, least), self.compare("<=", left, self.total())]
        else:
            while token := self.accept(*MIRRORED):
                right = self.total()
                links.append(self.compare(token.kind, left, right))
                left = right
        return self.part(joined("and", links), first.start) if links else first

    def compare(self, op: str, left: Part, right: Part) -> Node:
        for sign, price, extreme in ((op, left, right), (MIRRORED[op], right, left)):
            sign = {"crosses above": ">", "crosses below": "<"}.get(sign, sign)
            source = extreme.node.args[0].op if extreme.node.args else ""
            if (sign, price.node.op, extreme.node.op, source) in _IMPOSSIBLE:
                put = f"previous({self.written(extreme)})"
                problem = f"{extreme.node.op} includes this bar, so this can never be true."
                raise self.error(f"{problem} Did you mean {_short(put)}?", extreme, put)
        return Node(op, (self.beside(left, right), self.beside(right, left)))

    def beside(self, part: Part, other: Part) -> Node:
        """RSI runs from 0 to 100, so 30% beside it means 30."""
        if other.node.op == "rsi" and part.node.op == "number" and "%" in self.written(part):
            points = float(Decimal(repr(part.node.value)).scaleb(2))
            return number(points) if abs(points) <= 100 else part.node
        return self.amount(part)

    def total(self) -> Part:
        return self.chain(("+", "-"), lambda: self.chain(("*", "/"), self.signed))

    def chain(self, ops: tuple[str, str], read: Callable[[], Part]) -> Part:
        left = read()
        while token := self.accept(*ops):
            left = self.part(Node(token.kind, (self.amount(left), self.amount(read()))), left.start)
        return left

    def signed(self) -> Part:
        if token := self.accept("-", "+"):
            node = self.amount(self.nested(self.signed))
            if token.kind == "-":
                node = number(-node.value) if node.op == "number" else Node("negative", (node,))
            return self.part(node, token.start)
        part = self.atom()
        while opening := self.accept("["):
            args = [part._replace(node=self.amount(part)), self.nested(self.total)]
            self.close(opening, "]")
            if args[1].node != number(0):
                node = calls.call(self.text, "previous", args, part.start, args[1].end)
                part = self.part(node, part.start)
        return part

    def atom(self) -> Part:
        if token := self.accept("number"):
            return self.part(number(token.value), token.start)
        if token := self.accept("("):
            inner = self.nested(self.either)
            self.close(token, ")")
            return self.part(inner.node, token.start)
        if token := self.accept("crosses above", "crosses below"):
            if len(sides := self.arguments()) != 2:
                raise self.error(f"Write it like this: ema(12) {token.kind} ema(26).", token)
            return self.part(self.compare(token.kind, *sides), token.start)
        if token := self.accept("word"):
            name, args = calls.look_up(self.text, token)
            args += [each._replace(node=self.amount(each)) for each in self.arguments()]
            end = self.tokens[self.at - 1].end
            return self.part(calls.call(self.text, name, args, token.start, end), token.start)
        if not self.at:
            raise self.error("Begin with a word or a number, as in: rsi(14) < 30.", self.next)
        after = _short(self.tokens[self.at - 1].text)
        raise self.error(f"A word or a number must follow “{after}”.", self.next)

    def arguments(self) -> list[Part]:
        opening = self.accept("(")
        if not opening or self.accept(")"):
            return []
        args = [self.nested(self.either)]
        while self.accept(","):
            args.append(self.nested(self.either))
        self.close(opening, ")")
        return args

    def close(self, opening: Token, mark: str) -> None:
        if self.accept(mark):
            return
        if self.next.kind != "end":
            raise self.unexpected()
        problem = f"This “{opening.text}” is never closed. Add a “{mark}”."
        raise self.error(problem, opening)

    def condition(self, part: Part) -> Node:
        if part.node.op in CUES_NAMED_AS_PRICES:
            return Node(CUES_NAMED_AS_PRICES[part.node.op])
        if kind_of(part.node) == "condition":
            return part.node
        written = _short(self.written(part))
        example = f"close > {written}" if part.node.op == "number" else f"{written} > 30"
        problem = f"“{written}” is a number, and a condition belongs here."
        raise self.error(f"{problem} Compare it with something, as in: {example}.", part)

    def amount(self, part: Part) -> Node:
        if part.node.op in DAYS:
            return number(DAYS.index(part.node.op))
        if kind_of(part.node) == "number":
            return part.node
        written = _short(self.written(part))
        raise self.error(f"“{written}” is true or false, and a number belongs here.", part)

    def unexpected(self) -> RuleError:
        token, before = self.next, self.tokens[self.at - 1]
        if token.kind in (")", "]"):
            return self.error(f"This “{token.text}” closes nothing. Remove it.", token, "")
        if token.kind == ",":
            return self.error("Join conditions with “and”. Write decimals with a point.", token)
        if before.kind == "number" and token.text in _TIME_UNITS:
            problem = "Write the number alone. A length counts bars; stretch and swell count hours."
            return self.error(problem, token)
        if token.kind == "word" and before.kind == "word":
            calls.look_up(self.text, token)  # which has advice for a bare "crosses"
        if token.kind == "number" and before.kind == "word":
            return self.error(f"Put a comparison, such as <, before {_short(token.text)}.", token)
        problem = f"Something is missing before “{_short(token.text)}”, such as “and” or “>”."
        return self.error(problem, token)

    def written(self, part: Part) -> str:
        return self.text[part.start : part.end]

    def error(self, problem: str, place: Part | Token, put: str | None = None) -> RuleError:
        return RuleError(problem, self.text, place.start, place.end, put=put)


def _short(text: str) -> str:
    """Fit to quote in a message of one line."""
    line = " ".join(text.split())
    return line if len(line) <= 40 else line[:39] + "…"
