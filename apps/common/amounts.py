"""Amounts as people type them, in a form's field or in a sentence."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from apps.common.errors import Refusal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"hundred": 100, "k": 1000, "thousand": 1000, "grand": 1000, "million": 10**6}
_UNITS = {
    "dollars": r"\$|usd[ct]?|dollars?|bucks?",
    "cents": "cents?",
    "ether": "eth|ξ",
    "percent": "%|percent",
    "foreign": "[€£¥]|euros?|eur|pounds?|gbp|btc|bitcoins?",
}
_UNIT = "|".join(_UNITS.values())
_DIGITS = r"\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*"
_LONG_MULTIPLE = "hundred|thousand|grand|million"
_IN_WORDS = rf"(?:{'|'.join(_WORDS)}|a(?= (?:{_LONG_MULTIPLE}|dollar|buck)))\b"
_SPELLED = re.compile(rf"\b{_IN_WORDS}(?:(?: and)?[ -](?:{_IN_WORDS}|(?:{_LONG_MULTIPLE})\b))*")
_AMOUNT = re.compile(
    rf"(?<![\w.,])(?:(?:us)?(?P<before>{_UNIT}) ?)?"
    rf"(?:(?P<digits>{_DIGITS})(?: ?(?P<multiple>{'|'.join(_MULTIPLES)}))?"
    rf"|(?P<words>{_SPELLED.pattern}))"
    rf"(?: ?(?P<after>{_UNIT}))?(?![\w]|[.,]\d)"
)
_PLAIN = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?"
    )
    for mark, group in (".,", ",.")
}
_LONGEST = 40


class Amount(NamedTuple):
    value: Decimal
    unit: str  # dollars, ether, percent, foreign, or empty if none is named


def read_amount(text: str, *, assumed: str = "dollars") -> Amount | None:
    """The amount that is the whole of `text`. A `Refusal` if it can be read two ways."""
    found = _AMOUNT.fullmatch(_plain(text).removesuffix("."))
    return _amount(found, assumed) if found else None


def amounts_in(sentence: str, *, in_words: bool = True) -> Iterator[Amount]:
    """In order. A `Refusal` on reaching one that can be read two ways."""
    for found in _AMOUNT.finditer(_plain(sentence)):
        if (in_words or found["digits"]) and (amount := _amount(found, "dollars")):
            yield amount


def in_digits(sentence: str) -> str:
    """In lower case and on one line, with "twenty-five" as "25"."""
    return _SPELLED.sub(lambda found: str(_spelled(found[0])), _plain(sentence))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _amount(found: re.Match[str], assumed: str) -> Amount | None:
    named = found["after"] or found["before"] or ""
    unit = next((name for name, signs in _UNITS.items() if re.fullmatch(signs, named)), "")
    if found["words"]:
        value = _spelled(found["words"])
    else:
        multiple = _MULTIPLES.get(found["multiple"], 1)
        figure = _figure(
            found["digits"], has_cents=(unit or assumed) == "dollars" and multiple == 1
        )
        if figure is None:
            return None
        value = figure if multiple == 1 else figure * multiple
    return Amount(value / 100, "dollars") if unit == "cents" else Amount(value, unit)


def _figure(digits: str, *, has_cents: bool) -> Decimal | None:
    digits = re.sub("[ '’]", "", digits)
    if len(digits) > _LONGEST:
        return None
    readings = [
        Decimal(digits.replace(group, "").replace(mark, "."))
        for mark, group in (".,", ",.")
        if _PLAIN[mark].fullmatch(digits)
    ]
    # Dollars have two decimals, so $1,000 is a thousand. Ether may have three, as in 1.250.
    if len(set(readings)) > 1 and ("," in digits) != has_cents:
        small, large = sorted(readings)
        short = f"{small.normalize():f}" if has_cents else small
        raise Refusal(f"Write {short} or {large}: {digits} could be either.")
    return readings[0] if readings else None


def _spelled(words: str) -> Decimal:
    total = part = 0
    for word in re.findall(r"\w+", words):
        if word == "hundred":
            part *= 100
        elif word in _MULTIPLES:
            total, part = total + part * _MULTIPLES[word], 0
        elif word != "and":
            part += _WORDS.get(word, 1)
    return Decimal(total + part)
