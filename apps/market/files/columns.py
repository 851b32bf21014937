"""Which column is which: by its heading or, where that says nothing, by how its numbers behave."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from apps.common.errors import Refusal
from apps.market.candles import DOLLARS
from apps.market.files import behaviour, tickers
from apps.market.files.behaviour import Order, Values
from apps.market.files.choices import Choices
from apps.market.files.headings import PRICE_WORDS, Heading
from apps.market.files.numbers import find_decimal_mark, is_number, parse_number
from apps.market.files.table import Table
from apps.market.files.time_columns import (
    TIME_WORDS,
    TimeColumns,
    find_time,
    sample_times,
    usual_step,
)

_ANY_PRICE = set().union(*PRICE_WORDS.values())
# In the order that they are believed, where no column is headed as a close.
_BARE_PRICES = ({"price", "prices"}, {"rate"}, {"value", "values"})
_VOLUME_WORDS = {"volume", "volumes", "vol", "v", "volumefrom", "volumen", "qty", "quantity"}
_OTHER_WORDS = {
    "interest", "oi", "change", "chg", "pct", "percent", "%", "return", "returns", "cap", "caps",
    "capitalization", "capitalisation", "valuation", "fdv", "supply", "tvl", "locked", "dominance",
    "prev", "previous", "ma", "sma", "ema", "avg", "average", "weighted", "vwap", "funding", "gas",
    "fee", "fees", "spread", "count", "trades", "transactions", "volatility", "implied", "realized",
    "rank", "id", "taker", "maker", "buy", "sell", "cumulative", "ratio",
}  # fmt: skip
_LESSER_PRICES = {"adj", "adjusted", "ask", "mark", "index"}
_DOLLAR_WORDS = {name.lower() for name in DOLLARS}
_LESSER_VOLUMES = {"adj", "adjusted", "quote", "ccy", "currency", "tick", *_DOLLAR_WORDS}
_PAIR = re.compile(rf"[A-Z]+[-/]?(?:{'|'.join(DOLLARS)})")
_ROLLING = {"24h", "total"}
_SAY_NO_TICKER = {
    *_ANY_PRICE, *_VOLUME_WORDS, *_ROLLING, "price", "prices", "rate", "value", "values", "in"
}  # fmt: skip


@dataclass(frozen=True)
class Columns:
    first_row: int
    time: TimeColumns
    prices: Order
    volume: int | None
    ticker: str
    names: dict[str, str]  # of the column that was used for each role


def find_columns(table: Table, heading: Heading, choices: Choices) -> Columns:
    given = {
        role: None if (role, name.lower()) == ("volume", "none") else heading.find(name)
        for role, name in choices.columns.items()
    }
    prices, ticker, of_others = _named_prices(heading, given, choices.ticker)
    time = find_time(heading, {*(prices or ()), *of_others}, choices)
    times = sample_times(heading, time.parts)
    values = behaviour.sample_values(heading, times, _decimal_mark(table, heading, time, choices))
    values = {at: column for at, column in values.items() if at not in (*time.parts, *of_others)}
    unnamed = {at: column for at, column in values.items() if _is_unexplained(heading, at, time)}
    is_named = prices is not None
    if prices is None:
        prices, ticker = _unnamed_prices(heading, unnamed, values, choices.ticker)
    if "volume" in given:
        volume = given["volume"]
    else:
        volume = _named_volume(heading, values, prices, time, of_others)
        if volume is None and not is_named and len(set(prices)) > 1:
            volume = behaviour.find_volume(unnamed, prices, times)
    names = {"time": " + ".join(map(heading.name, time.parts))}
    names |= dict(zip(PRICE_WORDS, map(heading.name, prices), strict=True))
    names |= {} if volume is None else {"volume": heading.name(volume)}
    return Columns(heading.first_row, time, prices, volume, ticker or table.ticker, names)


def _decimal_mark(table: Table, heading: Heading, time: TimeColumns, choices: Choices) -> str:
    """Only for telling columns apart, which either mark allows where no number settles it."""
    columns = [at for at in range(heading.width) if at not in time.parts]
    cells = (row.cells[at] for row in heading.body for at in columns)
    try:
        return choices.decimal_mark or find_decimal_mark(
            cells, point_is_decimal=table.point_is_decimal
        )
    except Refusal:
        return "."


def _headed(heading: Heading, meaning: set[str], unless: Collection[str] = ()) -> list[int]:
    against = {*_OTHER_WORDS, *TIME_WORDS, *unless} - {"day", "period"}
    return [
        at
        for at, words in enumerate(heading.words)
        if meaning.intersection(words) and not against.intersection(words)
    ]


def _ticker_of(heading: Heading, at: int) -> str:
    return "-".join(word for word in heading.words[at] if word not in _SAY_NO_TICKER).upper()


def _named_prices(
    heading: Heading, given: dict[str, int | None], wanted: str
) -> tuple[Order | None, str, set[int]]:
    """The columns, their ticker if there are others, and the columns of those others."""
    closes = _headed(heading, PRICE_WORDS["close"], _VOLUME_WORDS)
    for meaning in _BARE_PRICES:
        unless = {*_ANY_PRICE, *_VOLUME_WORDS, *(("market", "total") if "value" in meaning else ())}
        closes = closes or _headed(heading, meaning, unless)
    closes = [at for at in closes if any(map(is_number, heading.cells(at)))]
    close = given.get("close")
    if close is None:
        if not closes:
            return None, "", set()
        close = _one_close(heading, closes, wanted)
    ticker = _ticker_of(heading, close)
    rivals = {_ticker_of(heading, at) for at in closes} - {
        ticker,
        "",
        *map(str.upper, _DOLLAR_WORDS),
    }
    of_others = {at for at in range(heading.width) if _belongs(heading, at, rivals, ticker)}
    found = {}
    for role in ("open", "high", "low"):
        fitting = set(_headed(heading, PRICE_WORDS[role], _VOLUME_WORDS)) - of_others - {close}
        likeliest = sorted(
            fitting, key=lambda at: (_ticker_of(heading, at) != ticker, abs(at - close))
        )
        found[role] = given.get(role, next(iter(likeliest), None))
    shown = ticker if rivals - set(map(str.upper, _LESSER_PRICES)) else ""
    open_, high, low = found.values()
    if open_ is not None and high is not None and low is not None:
        return (open_, high, low, close), shown, of_others
    if (open_, high, low) == (None, None, None):
        return (close, close, close, close), shown, of_others
    missing = next(role for role, at in found.items() if at is None)
    raise Refusal(f"no column is headed {missing}; give open, high and low, or none of them")


def _belongs(heading: Heading, at: int, rivals: set[str], ticker: str) -> bool:
    """Whether a column is another ticker's."""
    words = {word.upper() for word in heading.words[at]}
    is_ours = bool(ticker) and words >= set(ticker.split("-"))
    return not is_ours and any(words >= set(rival.split("-")) for rival in rivals)


def _one_close(heading: Heading, closes: list[int], wanted: str) -> int:
    closes = [at for at in closes if not _LESSER_PRICES & {*heading.words[at]}] or closes
    by_ticker: dict[str, list[int]] = {}
    for at in closes:
        by_ticker.setdefault(_ticker_of(heading, at), []).append(at)
    has_eth = any(map(tickers.is_eth, by_ticker))
    usual = DOLLARS if has_eth else ("", *DOLLARS, "MID", "BID")
    names = list(by_ticker)
    if not wanted:
        names = [name for name in usual if name in by_ticker][:1] or names
    if not (wanted or has_eth):
        names = [name for name in names if _is_in_range(heading, by_ticker[name][0])] or names
    alike = by_ticker[names[0] if len(names) == 1 else tickers.choose(names, wanted)]
    alike = [at for at in alike if "close" in heading.words[at]] or alike
    if any(heading.cells(at) != heading.cells(alike[0]) for at in alike):
        listed = " and ".join(f"{at + 1} ({heading.name(at)})" for at in alike[:8])
        raise Refusal(f"columns {listed} may each be the close; choose with --column close=NUMBER")
    return alike[0]


def _is_in_range(heading: Heading, close: int) -> bool:
    """Of the first candle's only high and low, if it has just one of each."""
    ends = [at for role in ("low", "high") for at in _headed(heading, PRICE_WORDS[role])]
    if len(ends) != 2:
        return False
    low, high, price = (parse_number(heading.cells(at)[0], ".") or 0 for at in (*ends, close))
    return low <= price <= high


def _is_unexplained(heading: Heading, at: int, time: TimeColumns) -> bool:
    words = set(heading.words[at])
    is_market_value = words >= {"market", "value"} or words >= {"total", "value"}
    if words & (_OTHER_WORDS | _VOLUME_WORDS | TIME_WORDS) or is_market_value:
        return False
    return bool(words) or at > max(time.parts)


def _unnamed_prices(
    heading: Heading, unnamed: Values, values: Values, wanted: str
) -> tuple[Order, str]:
    labels = {heading.labels[at]: at for at in unnamed if heading.words[at]}
    of_eth = sum(map(tickers.is_eth, labels))
    if 0 < of_eth < 4 or (wanted and 1 < len(labels) < 4) or _are_tickers(labels):
        is_candles = len(labels) - of_eth >= 4 and behaviour.has_prices(unnamed)
        if not is_candles:  # closes alone, each headed by its ticker
            ticker = tickers.choose(labels, wanted) if len(labels) > 1 else next(iter(labels))
            return (labels[ticker],) * 4, ticker
    is_one_among_others = len(unnamed) == 1 and sum(bool(heading.words[at]) for at in values) > 1
    if values and (not unnamed or is_one_among_others):
        listed = ", ".join(repr(heading.name(at)) for at in list(values)[:8])
        raise Refusal(
            f"it has {listed} but no price; if one is, say so with --column close=HEADING"
        )
    order = behaviour.find_prices(unnamed)
    for (role, meaning), at in zip(PRICE_WORDS.items(), order, strict=True):
        if (_ANY_PRICE - meaning).intersection(heading.words[at]):
            raise Refusal(
                f"no column is headed close, and {heading.name(at)!r} cannot be the {role};"
                " name it with --column close=HEADING"
            )
    return order, ""


def _are_tickers(labels: Collection[str]) -> bool:
    return len(labels) > 1 and all(_PAIR.fullmatch(label) for label in labels)


def _named_volume(
    heading: Heading, values: Values, prices: Order, time: TimeColumns, of_others: set[int]
) -> int | None:
    fitting = [at for at in _headed(heading, _VOLUME_WORDS) if at not in (*prices, *of_others)]
    if len(set(prices)) == 1 and usual_step(heading, time.parts) < 80_000:
        # Beside sampled prices it is the last day's, and no candle's own.
        fitting = [at for at in fitting if not _ROLLING.intersection(heading.words[at])]
    ticker = _ticker_of(heading, prices[3])

    def preference(at: int) -> tuple[int, ...]:
        words = set(heading.words[at]) - set(ticker.lower().split("-"))
        return not any(values.get(at, ())), len(words & (_LESSER_VOLUMES | _ROLLING))

    volume = min(fitting, key=preference, default=None)
    if volume in values and prices[3] in values:
        # Some exchanges give ETH as the amount, and its worth as the volume.
        for at in _headed(heading, {"amount", "size"}):
            if at in values and behaviour.is_in_dollars(
                values[volume], values[at], values[prices[3]]
            ):
                return at
    return volume
