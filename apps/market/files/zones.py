"""Time zones by their names, and local times across a change of clocks."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([+-])(1[0-4]|0?\d):?([0-5]\d)?", re.IGNORECASE)
# In a cell, an abbreviation is an offset. CST and IST each name several, and so are not here.
_HOURS_AHEAD = {
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BRT": -3,
    "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "MET": 1, "MEZ": 1, "CEST": 2, "MEST": 2, "MESZ": 2,
    "EET": 2, "EEST": 3, "SAST": 2, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9,
    "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
# Said of a whole file, it means the clock of a place, summer time and all.
_CLOCKS = {
    "America/New_York": ("ET", "EST", "EDT"),
    "America/Chicago": ("CT", "CDT"),
    "America/Denver": ("MT", "MST", "MDT"),
    "America/Los_Angeles": ("PT", "PST", "PDT"),
    "Europe/London": ("BST",),
    "Europe/Berlin": ("CET", "CEST", "MEZ", "MESZ"),
    "Europe/Athens": ("EET", "EEST"),
    "Australia/Sydney": ("AEST", "AEDT"),
}
UNCLEAR_NAMES = frozenset({"cst", "ist", "local"})


@lru_cache(maxsize=256)
def find_zone(name: str) -> tzinfo | None:
    """The zone of a whole file: Europe/Athens, US/Eastern, CET or UTC+2, in any letter case."""
    name = name.strip().upper()
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    if name in ("UTC", "GMT"):
        return UTC
    place = next((place for place, names in _CLOCKS.items() if name in names), _places().get(name))
    if place:
        return ZoneInfo(place)
    return zone_of_cell(name) if name in _HOURS_AHEAD else None


def zone_of_cell(name: str) -> tzinfo | None:
    if name.upper() in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[name.upper()]))
    return find_zone(name)


def zone_named_in(text: str) -> tzinfo | None:
    """As in the heading "Time (UTC+8)"."""
    names = re.findall(r"(?:UTC|GMT)\s*[+-][\d:]+|[a-z]+(?:/[\w+-]+)+|[a-z]+", text, re.IGNORECASE)
    return next(filter(None, map(find_zone, names)), None)


@cache
def _places() -> dict[str, str]:
    return {name.upper(): name for name in available_timezones() - {"Factory", "localtime"}}


def second_passes(times: Sequence[float], twice: Collection[int]) -> Iterator[int]:
    """Of the rows `twice`, whose local times came twice, those after the clocks went back.

    `times` are in the file's order, and take each such row for the first pass.
    """
    is_newest_first = bool(times) and times[0] > times[-1]
    nights: list[list[int]] = []
    for row in sorted(twice, reverse=is_newest_first):
        if not nights or abs(times[row] - times[nights[-1][0]]) > 86_400:
            nights.append([])
        nights[-1].append(row)
    for rows in nights:
        turns = [at for at in range(1, len(rows)) if times[rows[at]] <= times[rows[at - 1]]]
        if len(turns) == 1:
            yield from rows[turns[0] :]
        elif turns:  # sorted by the clock, so the passes are interleaved
            seen = set()
            for row in rows:
                if times[row] in seen:
                    yield row
                seen.add(times[row])
        elif times[rows[0]] == min(times) and len(rows) < len(times):
            yield from rows  # the file begins in the second pass, and runs on from it
