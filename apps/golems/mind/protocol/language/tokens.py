"""Text as tokens, with the many ways of typing an operator made into one."""

import re
from decimal import Decimal
from typing import NamedTuple

from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.language.tree import LARGEST_NUMBER

_IS = r"(?:is\s+)?"
_OR_EQUAL = r"\s+or\s+equal\s+to"
_MORE = r"(?:above|over|(?:greater|more|higher)\s+than)"
_LESS = r"(?:below|under|(?:less|lower)\s+than)"
# The first that matches wins.
_OPERATORS = {
    "crosses above": r"cross(?:es|ed)?[\s_]*(?:above|over|up)\b",
    "crosses below": r"cross(?:es|ed)?[\s_]*(?:below|under|down)\b",
    ">=": rf">=|=>|≥|{_IS}(?:at\s+least|{_MORE}{_OR_EQUAL})\b",
    "<=": rf"<=|=<|≤|{_IS}(?:at\s+most|{_LESS}{_OR_EQUAL})\b",
    "!=": r"!==?|<>|≠|is\s+not\b",
    ">": rf">|{_IS}{_MORE}\b",
    "<": rf"<|{_IS}{_LESS}\b",
    "between": rf"{_IS}between\b",
    "==": r"={1,3}|(?:is|equals)\b",
    "and": r"&&?|and\b",
    "or": r"\|\|?|or\b",
    "not": r"[!~]|not\b",
    "-": r"[-−–]",
    "*": r"[*×]",
    "/": r"[/÷]",
    **{mark: re.escape(mark) for mark in "+()[],"},
}
_PATTERNS = {
    **_OPERATORS,
    "thousands": r"\$?[0-9]{1,3}(?:,0[0-9]{2})+(?![0-9])",
    "number": r"\$?(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?(?:\s*%)?",
    "word": r"[a-z_][a-z0-9_]*",
    "space": r"[\s\ufeff\u200b]+|#[^\n\x00\ud800-\udfff]*",
}
_KINDS = list(_PATTERNS)
_TOKEN = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS.values()), re.IGNORECASE)
_OPENING = re.compile(r"\s*(?:(?:buy|sell|lend)\s+)?(?:when|if|while)\b", re.IGNORECASE)


class Token(NamedTuple):
    kind: str  # "number", "word", "end", or an operator
    text: str
    start: int
    end: int
    value: float = 0.0


def tokenise(text: str) -> list[Token]:
    tokens = []
    at = opening.end() if (opening := _OPENING.match(text)) else 0
    while at < len(text):
        found = _TOKEN.match(text, at)
        if not found or not found.lastindex:
            raise RuleError(f"{text[at]!r} has no meaning in a rule.", text, at, at + 1, put="")
        kind, start, at = _KINDS[found.lastindex - 1], at, found.end()
        if kind == "thousands":
            plain = found[0].replace(",", "")
            raise RuleError(f"Write {plain[:20]}, with no comma.", text, start, at, put=plain)
        if kind != "space":
            value = _value(text, start, at) if kind == "number" else 0.0
            tokens.append(Token(kind, found[0].lower(), start, at, value))
    return [*tokens, Token("end", "", len(text), len(text))]


def _value(text: str, start: int, end: int) -> float:
    written = text[start:end]
    # By way of Decimal, so that 7% is the very same number as 0.07.
    exact = Decimal(written.removeprefix("$").removesuffix("%").strip())
    value = float(exact.scaleb(-2) if written.endswith("%") else exact)
    if value > LARGEST_NUMBER:
        raise RuleError(f"A number can be at most {LARGEST_NUMBER:,.0f}.", text, start, end)
    return value
