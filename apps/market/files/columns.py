"""Which column is which: by its heading or, where there is none, by how its numbers behave."""

import re
from dataclasses import dataclass
from datetime import UTC, timedelta, timezone, tzinfo

from apps.common.errors import Refusal
from apps.market.files.behaviour import prices_and_volume
from apps.market.files.numbers import is_number
from apps.market.files.table import Row, Table
from apps.market.files.times import is_time, parse_time

_PRICE_WORDS = (
    {"open", "opening", "o", "first"},
    {"high", "highest", "h", "max"},
    {"low", "lowest", "l", "min"},
    {"close", "closing", "c", "last"},
)
_TIME_WORDS = {
    "time", "timestamp", "date", "datetime", "day", "unix", "epoch", "t", "ts", "mts", "at",
    "start", "period",
}  # fmt: skip
_VOLUME_WORDS = {"volume", "volumes", "vol", "v", "volumefrom"}
_LESSER_WORDS = {"adj", "adjusted", "quote", "taker", "ask", "usd", "usdt", "usdc"}
_OTHER_WORDS = {"interest", "change", "cap", "prev", "previous", "ma", "avg", "average"}
_GLUED_WORDS = re.compile(
    r"(open|high|low|close|adj|unix|start|end)(time|price|close|timestamp)"
    r"|(time|price)(open|high|low|close)"
)
_HOUR = re.compile(r"\d\d?:\d\d.*")


@dataclass(frozen=True)
class Columns:
    first_row: int
    time: tuple[int, ...]  # one column, or the date's and the hour's
    prices: tuple[int, int, int, int]  # open, high, low, close
    volume: int | None
    time_is_close: bool = False
    zone: tzinfo = UTC


def find_columns(table: Table) -> Columns:
    sample = table.sample()
    start = next((at for at, row in enumerate(sample) if _holds_a_candle(row)), None)
    if start is None:
        raise Refusal(_why_no_candles(sample, table.unit))
    body = [row for row in sample[start:] if len(row.cells) == len(sample[start].cells)]
    for heading in reversed(sample[:start]):
        words = [_words(cell) for cell in heading.cells]
        if prices := _named_prices(words):
            return _by_heading(heading, words, prices, body)
    cells = body[0].cells
    time = _with_its_hour(next(at for at, cell in enumerate(cells) if is_time(cell)), cells)
    # A row of figures above the first candle is a damaged candle, and no title.
    first = next(row for row in sample if row is body[0] or _is_figures(row))
    return Columns(first.number, time, *prices_and_volume(table, body, time))


def _holds_a_candle(row: Row) -> bool:
    figures = [cell for cell in row.cells if any(map(str.isdigit, cell))]
    return len(figures) > 1 and any(map(is_number, figures)) and any(map(is_time, figures))


def _is_figures(row: Row) -> bool:
    figures = [cell for cell in row.cells if is_number(cell)]
    return len(figures) > 3 and figures != [str(place) for place in range(len(figures))]


def _why_no_candles(sample: list[Row], unit: str) -> str:
    for row in sample:
        if sum(map(is_number, row.cells)) > 1:
            return (
                f"{unit} {row.number} has no date that can be read: {', '.join(row.cells)[:80]!r};"
                " write times as 2024-12-31 23:59, or as Unix time with all its digits"
            )
    return "it holds no candles: no row has both a time and a price"


def _words(heading: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower()
    spaced = _GLUED_WORDS.sub(lambda found: " ".join(filter(None, found.groups())), spaced)
    return set(re.findall(r"[a-z]+", spaced))


def _best(words: list[set[str]], meaning: set[str]) -> int | None:
    fits = [at for at, said in enumerate(words) if said & meaning]
    fits = [at for at in fits if not words[at] & (_OTHER_WORDS | _TIME_WORDS - {"day"})]
    return min(fits, key=lambda at: len(words[at] & _LESSER_WORDS), default=None)


def _named_prices(words: list[set[str]]) -> tuple[int, int, int, int] | None:
    open_, high, low, close = (_best(words, meaning) for meaning in _PRICE_WORDS)
    if close is None:
        bare = [set() if any(said & each for each in _PRICE_WORDS) else said for said in words]
        close = _best(bare, {"price", "prices", "rate", "value"})
    if close is None or sum(map(bool, words)) < 2:
        return None
    if open_ is None and high is None and low is None:
        return close, close, close, close
    if open_ is None or high is None or low is None:
        missing = "open" if open_ is None else "high" if high is None else "low"
        raise Refusal(f"no column is headed {missing}; give open, high and low, or none of them")
    return open_, high, low, close


def _by_heading(
    heading: Row, words: list[set[str]], prices: tuple[int, int, int, int], body: list[Row]
) -> Columns:
    volume = _best(words, _VOLUME_WORDS)
    cells = body[0].cells
    words = words + [set()] * len(cells)

    def preference(at: int) -> tuple[bool, ...]:
        said = words[at]
        return (
            not said & _TIME_WORDS and not (at == 0 and not is_number(cells[at])),
            bool(said & {"high", "low"}),
            bool(said & {"close", "end"}),
            not said & {"open", "start"},
            not is_number(cells[at]),  # a count of seconds has no zone to mistake
        )

    candidates = [
        at for at, cell in enumerate(cells) if at not in (*prices, volume) and is_time(cell)
    ]
    candidates = [
        at for at in candidates if words[at] & _TIME_WORDS or at == 0 or not is_number(cells[at])
    ]
    if not candidates:
        raise Refusal(f"no column holds a time that can be read: {', '.join(cells)[:80]!r}")
    time = min(candidates, key=preference)
    return Columns(
        heading.number + 1,
        _with_its_hour(time, cells),
        prices,
        volume,
        time_is_close=bool(words[time] & {"close", "end"}),
        zone=_zone_named_in(heading.cells[time] if time < len(heading.cells) else ""),
    )


def _with_its_hour(time: int, cells: list[str]) -> tuple[int, ...]:
    is_bare_date = ":" not in cells[time] and (parse_time(cells[time]) or 0) % 86_400 == 0
    hours = [at for at, cell in enumerate(cells) if _HOUR.fullmatch(cell) and not is_time(cell)]
    return (time, hours[0]) if hours and is_bare_date else (time,)


def _zone_named_in(heading: str) -> tzinfo:
    offset = re.search(r"(?:UTC|GMT)\s*([+-])(1[0-4]|0?\d):?([0-5]\d)?", heading, re.IGNORECASE)
    if not offset:
        return UTC
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(ahead if offset[1] == "+" else -ahead)
