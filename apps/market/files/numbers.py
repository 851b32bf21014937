"""Numbers as people write them: 2,574.25 or 2.574,25, with a currency, or as 339.45K."""

import math
import re
from collections.abc import Iterable

from apps.common.errors import Refusal

BLANKS = frozenset({"", "-", "--", "—", "null", "none", "nan", "n/a", "na", "#n/a"})

_DRESSING = re.compile(r"[\s'’$€£]|US(?=\$)|USD[TC]?|ETH", re.IGNORECASE)
_MULTIPLES = {"k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}
_SPELLINGS = {
    decimal: re.compile(
        rf"[-+]?(\d+|\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}})?([{decimal}]\d*)?(e[-+]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}
_TO_PYTHON = {".": str.maketrans("", "", ","), ",": str.maketrans(",", ".", ".")}


def parse_number(cell: str, decimal_mark: str) -> float | None:
    """The number in a cell, or None if it holds none under this decimal mark."""
    if len(cell) < 32 and cell.replace(decimal_mark, "", 1).isdecimal():
        return float(cell.replace(",", "."))  # nearly every cell, so it goes first
    text = _DRESSING.sub("", cell).lower()
    multiple = _MULTIPLES.get(text[-1:])
    text = text[:-1] if multiple else text
    if not _SPELLINGS[decimal_mark].fullmatch(text):
        return None
    try:
        number = float(text.translate(_TO_PYTHON[decimal_mark])) * (multiple or 1)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def is_number(cell: str) -> bool:
    return any(parse_number(cell, mark) is not None for mark in ".,")


def find_decimal_mark(cells: Iterable[str], *, point_is_decimal: bool) -> str:
    """The mark of the first number that can be read only one way."""
    doubtful = None
    for cell in cells:
        with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
        if with_point == with_comma:
            continue
        if with_point is None or with_comma is None:
            return "," if with_point is None else "."
        if cell.startswith("0"):
            return cell[1]
        doubtful = doubtful or cell
    if doubtful is None or (point_is_decimal and "." in doubtful):
        return "."
    raise Refusal(
        f"{doubtful!r} may be {parse_number(doubtful, '.'):g} or {parse_number(doubtful, ','):g},"
        " and no other number tells which; say which with --decimal-mark"
    )
