"""The figures in a text or in a lookup's result, and whether one of them bears another out.

A figure has a kind, so that 7 trades do not bear out $7, and may have a sign, so that a loss does
not bear out a gain. What a figure is a figure *of* is not checked.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from itertools import combinations
from typing import Any, Literal, NamedTuple

from apps.common.amounts import in_digits
from apps.golems.lookups.shapes import MARK
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE

Kind = Literal["number", "dollars", "percent", "ether", "seconds", "date", "time"]

_MONTH_NAMES = (
    "jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?",
    "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?",
)  # fmt: skip
_MONTH = "|".join(_MONTH_NAMES)
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_MULTIPLES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "billion": 10**9}
_UNITS: dict[str, tuple[Kind, int | Decimal]] = {
    r"dollars?|bucks?|usdc?": ("dollars", 1),
    r"cents?|¢": ("dollars", Decimal("0.01")),
    r"%|per ?cent": ("percent", 1),
    r"bps|basis points?": ("percent", Decimal("0.01")),
    r"eth(?:er)?": ("ether", 1),
    r"seconds?": ("seconds", 1),
    r"min(?:ute)?s?": ("seconds", MINUTE),
    r"h|hours?": ("seconds", HOUR),
    r"days?": ("seconds", DAY),
    r"weeks?": ("seconds", 7 * DAY),
    r"months?": ("seconds", 30 * DAY),
    r"years?": ("seconds", 365 * DAY),
}
_BELOW, _ABOVE = "under|less than|nearly|almost", "over|more than"
_HEDGES = f"about|around|roughly|approximately|some|near|close to|~|{_BELOW}|{_ABOVE}"
_GAINS = "made|gained|earned|won|up|rose|risen|(?:profit|gain) of"
_LOSSES = "lost|down|fell|fallen|dropped|minus|loss of"
_FIGURE = re.compile(
    rf"(?P<iso>\d{{4}}-\d\d-\d\d)t?"
    rf"|\b(?P<date>{_DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_DAY})\b(?![.,:]\d|%)"
    r"|(?P<time>[012]?\d(?::[0-5]\d){1,2}(?: ?[ap]m\b)?|[01]?\d ?[ap]m\b)"
    rf"|(?:\b(?:(?P<gain>{_GAINS})|(?P<loss>{_LOSSES})) (?:by |only |just )?)?"
    rf"(?:(?<!\w)(?P<hedge>{_HEDGES}) ?)?"
    r"(?:(?<![\w%])(?P<sign>[-−+]))?(?P<dollar>\$ ?)?(?P<inner_sign>(?<=\$)[-−])?"
    r"(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?|(?<![\w.])\.\d+)"
    rf"(?: ?(?P<multiple>{'|'.join(_MULTIPLES)})\b)?"
    rf"(?:[ -]?(?:more |world )?(?P<unit>{'|'.join(_UNITS)})(?!\w))?"
    r"(?: (?:(?P<gain_after>profit|gain)|(?P<loss_after>loss))\b)?"
)
_NO_FIGURE = re.compile(r"\bone (?:may|day(?! (?:left|ago|old)))\b", re.I)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:]+(?:Z|\+00:00)")
_DECIMAL = re.compile(r"-?\d+\.\d+")
_SIGNED_KEYS = ("pnl", "against_holding", "trading_return", "hold_return")
_ROUGHLY = Decimal("0.05")  # how far "about" stretches
_COARSEST = Decimal("0.2")  # of itself, that rounding to a whole number may move a figure
_LEAST_PRICE = 100


class Figure(NamedTuple):
    kind: Kind
    size: Decimal
    sign: int = 0  # 0 where nothing says whether it is a gain or a loss
    step: Decimal = Decimal(0)  # of its last digit
    hedge: str = ""


def in_text(text: str) -> Iterator[Figure]:
    for found in _FIGURE.finditer(in_digits(_NO_FIGURE.sub("", text))):
        if found["iso"]:
            year, month, day = map(int, found["iso"].split("-"))
            yield from (Figure("number", Decimal(year)), _date(month, day))
        elif date := found["date"]:
            month = next(n for n, name in enumerate(_MONTH_NAMES, 1) if re.search(name, date))
            yield _date(month, int(re.sub(r"\D", "", date)))
        elif time := found["time"]:
            hour, minute, *_ = *map(int, re.findall(r"\d+", time)), 0
            hour = hour % 12 + 12 * ("p" in time) if "m" in time else hour
            step = Decimal(1 if ":" in time else 60)
            yield Figure("time", Decimal(60 * hour + minute), step=step)
        else:
            yield _quantity(found)


def _date(month: int, day: int) -> Figure:
    return Figure("date", Decimal(100 * month + day))


def _quantity(found: re.Match[str]) -> Figure:
    units = (unit for signs, unit in _UNITS.items() if re.fullmatch(signs, found["unit"] or ""))
    kind, scale = ("dollars", 1) if found["dollar"] else next(units, ("number", 1))
    scale *= _MULTIPLES.get(found["multiple"], 1)
    digits = found["digits"].replace(",", "")
    is_minus = found["inner_sign"] or found["sign"] in ("-", "−")
    is_loss = is_minus or found["loss"] or found["loss_after"]
    is_gain = found["sign"] or found["gain"] or found["gain_after"]
    return Figure(
        kind,
        Decimal(digits) * scale,
        -1 if is_loss else int(bool(is_gain)),
        Decimal(10) ** -len(digits.partition(".")[2]) * scale,
        found["hedge"] or "",
    )


def in_data(data: Any, now: int, key: str = "") -> Iterator[Figure]:
    """In JSON, as the lookups write it. A time also gives how far it is from `now`."""
    match data:
        case dict() if MARK in data:
            yield from in_text(data[MARK])
        case dict():
            for name, value in data.items():
                yield from in_data(value, now, name)
            moments = [_seconds(each) for each in data.values() if _MOMENT.fullmatch(str(each))]
            yield from (Figure("seconds", Decimal(abs(a - b))) for a, b in combinations(moments, 2))
        case list():
            yield Figure("number", Decimal(len(data)))
            for each in data:
                yield from in_data(each, now, key)
        case str() if _MOMENT.fullmatch(data):
            yield from in_text(data[:16])
            yield Figure("seconds", Decimal(abs(now - _seconds(data))))
        case str() if not _DECIMAL.fullmatch(data):
            yield from in_text(data)
        case str() | int() | float() if not isinstance(data, bool):
            yield from _in_field(key, data)


def _in_field(key: str, value: str | float) -> Iterator[Figure]:
    number = Decimal(str(value))
    size, sign = abs(number), -1 if number < 0 else int(key in _SIGNED_KEYS and number > 0)
    if isinstance(value, str):
        yield Figure("ether" if key == "eth" else "dollars", size, sign)
    elif key.endswith("_bps"):
        yield Figure("percent", size / 100)
    elif "seconds" in key or key.endswith("_window"):
        yield Figure("seconds", size)
    elif key.endswith("hours"):
        yield Figure("seconds", size * HOUR)
    else:
        yield Figure("number", size, sign)
        if isinstance(value, float):
            yield Figure("percent", size * 100, sign)


def _seconds(moment: str) -> int:
    return int(datetime.fromisoformat(moment).timestamp())


def is_borne_out(said: Figure, known: Iterable[Figure]) -> bool:
    """A bare "one" or "none" is a word more often than a count, and always passes."""
    if said.kind == "number" and said.size in (0, 1) and said.step >= 1:
        return True
    return any(
        said.sign * fact.sign >= 0 and (size := _as_kind(fact, said.kind)) is not None
        and _rounds_to(size, said)
        for fact in known
    )  # fmt: skip


def _as_kind(fact: Figure, kind: Kind) -> Decimal | None:
    """Its size, if it may be said as a figure of that kind."""
    if fact.kind == kind or (kind == "number" and fact.kind in ("dollars", "percent", "ether")):
        return fact.size
    if fact.kind == "number" and kind == "dollars" and fact.size >= _LEAST_PRICE:
        return fact.size  # an owner's "hits 4k"
    if fact.kind == "number" and kind == "percent" and 0 < fact.size < 1:
        return fact.size * 100
    return None


def _rounds_to(size: Decimal, said: Figure) -> bool:
    error = abs(size - said.size)
    if said.kind in ("date", "time"):
        return error <= said.step / 2
    if error <= said.step / 2 and (said.step < 1 or error <= size * _COARSEST):
        return True
    right_way, wrong_way = (_BELOW, _ABOVE) if size < said.size else (_ABOVE, _BELOW)
    if not said.hedge or re.fullmatch(wrong_way, said.hedge):
        return False
    reach = said.step if re.fullmatch(right_way, said.hedge) else said.step / 2
    return error <= max(reach, size * _ROUGHLY)
