"""Closed one-minute candles from an exchange, through ccxt."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings

from apps.common.errors import Refusal
from apps.market.candles import DOLLARS, Candle

INTERVAL_SECONDS = 60
PAGE = 300  # Coinbase refuses more
TIMEOUT_SECONDS = 10
# A minute with no trades is never published, and looks the same as one that is only late.
MISSING_MINUTE_PATIENCE_SECONDS = 120
_ETH_IN_DOLLARS = re.compile(rf"W?ETH[-/_]?({'|'.join(DOLLARS)})(:\w+)?")


class FeedError(Refusal):
    def __init__(self, message: str, *, rate_limited: bool = False) -> None:
        super().__init__(message)
        self.rate_limited = rate_limited


def symbol() -> str:
    """Purses, gas and swaps all take the feed for the price of ETH in dollars."""
    pair = settings.EXCHANGE_SYMBOL.strip().upper()
    if not _ETH_IN_DOLLARS.fullmatch(pair):
        raise FeedError(
            f"BARDO_EXCHANGE_SYMBOL is {settings.EXCHANGE_SYMBOL!r}, and must be ETH in dollars,"
            " such as ETH/USD, ETH/USDC or ETH/USDT"
        )
    return pair


def closed_candles(*, after: int, until: int) -> list[Candle]:
    """The finished ones that closed in (after, until], oldest first.

    An exchange's replies can be minutes old, so its newest candle may be partial whatever the
    time. Only a later candle shows that one is finished.
    """
    candles: list[Candle] = []
    for candle in filter(_is_possible, _published(after, until)[:-1]):
        follows_a_gap = candle.opens_at > (candles[-1].closes_at if candles else after)
        may_yet_fill = until - candle.opens_at < MISSING_MINUTE_PATIENCE_SECONDS
        if candle.closes_at > until or (follows_a_gap and may_yet_fill):
            break
        candles.append(candle)
    return candles


def _published(after: int, until: int) -> list[Candle]:
    found: dict[int, Candle] = {}
    # Exchanges differ on whether `since` is included, so each page begins a candle early.
    since = after - after % INTERVAL_SECONDS - INTERVAL_SECONDS
    while since + 2 * INTERVAL_SECONDS <= until:
        page = [each for each in _page(since) if each.closes_at > after]
        is_new = bool(page) and page[-1].opens_at not in found
        found |= {each.opens_at: each for each in page}
        reach = since + (PAGE - 1) * INTERVAL_SECONDS
        if is_new and page[-1].opens_at > since + INTERVAL_SECONDS:
            since = page[-1].opens_at - INTERVAL_SECONDS
        elif reach < until:
            since = reach - INTERVAL_SECONDS  # the exchange was down for the rest of this page
        else:
            break
    return [found[at] for at in sorted(found)]


def warm_up() -> None:
    """Loading ccxt takes seconds, and every tick would wait for them at a worker's first poll."""
    with suppress(FeedError):  # the poll will say it
        _client(settings.EXCHANGE, settings.EXCHANGE_URL)


def _page(since: int) -> list[Candle]:
    import ccxt  # 90 MB that only a live world needs

    client = _client(settings.EXCHANGE, settings.EXCHANGE_URL)
    try:
        rows = client.fetch_ohlcv(symbol(), "1m", since * 1000, PAGE)
    except (ccxt.BaseError, TypeError, KeyError, AttributeError) as error:
        # ccxt lets the built-in errors out when a reply is not in the exchange's own shape.
        reason = " ".join(str(error).split())[:200]
        raise FeedError(
            f"{settings.EXCHANGE} gave no prices ({type(error).__name__}: {reason})",
            rate_limited=isinstance(error, (ccxt.RateLimitExceeded, ccxt.DDoSProtection)),
        ) from error
    whole = {row[0] // 1000: row[1:6] for row in rows if None not in row[:6]}
    return [Candle(at, at + INTERVAL_SECONDS, *whole[at]) for at in sorted(whole)]


def _is_possible(candle: Candle) -> bool:
    body = candle.open, candle.close
    return 0 < candle.low <= min(body) and max(body) <= candle.high and candle.volume >= 0


@cache
def _client(name: str, url: str) -> Any:
    """Kept, so that its list of markets and its rate limiter last between polls."""
    import ccxt

    if name not in ccxt.exchanges:
        raise FeedError(f"BARDO_EXCHANGE is {name!r}, which is not the id of an exchange in ccxt")
    client = getattr(ccxt, name)({"enableRateLimit": True, "timeout": TIMEOUT_SECONDS * 1000})
    if url:
        client.urls["api"] = dict.fromkeys(client.urls["api"], url)
    return client
