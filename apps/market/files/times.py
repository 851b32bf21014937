"""Times as people write them, as Unix seconds. One with no zone is UTC."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, tzinfo
from functools import lru_cache

from dateutil import parser

from apps.common.errors import Refusal

EARLIEST, LATEST = 631_152_000, 4_102_444_800  # 1990 to 2100

_SPREADSHEET_EPOCH = 25_569  # 1970-01-01, as a spreadsheet's day number
_PLAIN_NUMBER = re.compile(r"\d+([.,]\d+)?")
_GROUPED_NUMBER = re.compile(r"\d(?:[,.'\s]\d{3}){3,6}")
_COMPACT = re.compile(r"(?:199|20\d)\d[01]\d[0-3]\d(\d{4}(\d\d)?)?")
_SLASHED = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})(?:[\sT,]+(.+))?")
_HOUR_ALONE = re.compile(r"(?<= )(\d\d?)-([AP]M)$", re.IGNORECASE)
# dateutil would read GMT+2 as POSIX does, two hours behind.
_ZONE_BEFORE_OFFSET = re.compile(r"(GMT|UTC)\s*(?=[+-]\d)", re.IGNORECASE)
_TWO_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2001, 3, 3, tzinfo=UTC))


def parse_time(cell: str, *, day_first: bool = False, zone: tzinfo = UTC) -> int | None:
    """The time in a cell, or None if it holds none. `zone` is for cells that name none."""
    try:
        found = _parse(cell, day_first)
        if isinstance(found, datetime):
            found = (found if found.tzinfo else found.replace(tzinfo=zone)).timestamp()
    except (ValueError, OverflowError):
        return None
    return round(found) if EARLIEST <= found < LATEST else None


def is_time(cell: str) -> bool:
    return any(parse_time(cell, day_first=first) is not None for first in (False, True))


def find_day_order(cells: Sequence[str]) -> bool:
    """Whether dates such as 03/04/2024 put the day first, by the dates that can tell."""
    doubtful = None
    for cell in cells:
        if slashed := _SLASHED.fullmatch(cell):
            first, second = int(slashed[1]), int(slashed[3])
            if max(first, second) > 12:
                return first > 12
            # Nobody writes the month first with dots.
            if first != second and slashed[2] != ".":
                doubtful = doubtful or cell
    if doubtful:
        raise Refusal(
            f"{doubtful!r} may have the day or the month first, and no other date tells which;"
            " write the dates as 2024-12-31"
        )
    return True


def _parse(cell: str, day_first: bool) -> datetime | float:
    if _COMPACT.fullmatch(cell):
        return datetime.fromisoformat(f"{cell[:8]}T{cell[8:] or '00'}")
    if _PLAIN_NUMBER.fullmatch(cell):
        return _from_count(float(cell.replace(",", ".")))
    if _GROUPED_NUMBER.fullmatch(cell):
        return _from_count(float(re.sub(r"\D", "", cell)))
    if slashed := _SLASHED.fullmatch(cell):
        month, day = (slashed[3], slashed[1]) if day_first else (slashed[1], slashed[3])
        year = int(slashed[4]) + (2000 if len(slashed[4]) == 2 else 0)
        hour = _spelled(f"2000-01-01 {slashed[5] or ''}").timetz()
        return datetime.combine(date(year, int(month), int(day)), hour)
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        return _spelled(cell)


def _from_count(count: float) -> datetime | float:
    if count < 100_000:
        # Spreadsheets keep few decimals of a day, so the nearest minute is meant.
        minutes = round((count - _SPREADSHEET_EPOCH) * 1440)
        return datetime.fromtimestamp(60 * minutes, UTC).replace(tzinfo=None)
    for _ in ("milliseconds", "microseconds", "nanoseconds"):
        if count >= LATEST:
            count /= 1000
    return count


@lru_cache(maxsize=4096)
def _spelled(cell: str) -> datetime:
    if len(cell) > 64 or not re.search(r"\d[-/. ,]|[a-z]{3}", cell, re.IGNORECASE):
        raise ValueError(cell)
    text = _ZONE_BEFORE_OFFSET.sub("", _HOUR_ALONE.sub(r"\1 \2", cell))
    # dateutil fills what is missing from a default, so a whole date is one that ignores it.
    one, other = (
        parser.parse(text, default=default.replace(tzinfo=None), tzinfos=_known_zone)
        for default in _TWO_DEFAULTS
    )
    if one != other:
        raise ValueError(cell)
    return one


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"{name} names more than one zone")
    return offset
