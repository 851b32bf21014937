"""Closed one-minute candles from an exchange, through ccxt."""

from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings

from apps.common.errors import Refusal
from apps.market.candles import Candle

INTERVAL_SECONDS = 60
PAGE = 300  # Coinbase refuses more
TIMEOUT_SECONDS = 10


class FeedError(Refusal):
    def __init__(self, message: str, *, rate_limited: bool = False) -> None:
        super().__init__(message)
        self.rate_limited = rate_limited


def closed_candles(*, after: int, until: int) -> list[Candle]:
    """Those that closed in (after, until], oldest first. Minutes that it lacks are left out."""
    candles: list[Candle] = []
    while after + INTERVAL_SECONDS <= until:
        # Exchanges differ on whether `since` is included, so ask from a candle earlier.
        since = after - after % INTERVAL_SECONDS - INTERVAL_SECONDS
        page = [each for each in _page(since) if after < each.closes_at <= until]
        candles += filter(_is_possible, page)
        reach = since + (PAGE - 1) * INTERVAL_SECONDS
        if page:
            after = page[-1].closes_at
        elif reach < until:
            after = reach  # the exchange itself was down for this whole page
        else:
            break
    return candles


def warm_up() -> None:
    """Loading ccxt takes seconds, and every heart would wait for them at a worker's first poll."""
    with suppress(FeedError):  # the poll will say it
        _client(settings.EXCHANGE, settings.EXCHANGE_URL)


def _page(since: int) -> list[Candle]:
    import ccxt  # 90 MB that only a live world needs

    client = _client(settings.EXCHANGE, settings.EXCHANGE_URL)
    try:
        rows = client.fetch_ohlcv(settings.EXCHANGE_SYMBOL, "1m", since * 1000, PAGE)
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
