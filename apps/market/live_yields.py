"""A live world's pool rows and lending rates, made from readings of the operator's node."""

import logging
import re
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.common.errors import Refusal
from apps.market import history
from apps.market.models import WorldClock, YieldFeed
from apps.market.node import Block, NodeError, PoolState
from apps.market.sources import LIVE
from apps.market.yields import FRESH_SECONDS, YEAR_SECONDS, PoolRow, RateRow, YieldRow

logger = logging.getLogger(__name__)

POLL = timedelta(minutes=5)
RETRY = timedelta(minutes=1)
# Spans do not overlap, so each gain or loss of the vault is in exactly one rate.
RATE_SPAN_SECONDS = 3_600
MOST_SKEW_SECONDS = 900
# The newest candle may be minutes older than the block.
MOST_PRICE_DIFFERENCE = 0.1
# One failed request is no outage.
FAILURES_TOLERATED = 2

POOL, LENDING = YieldFeed.Venue.POOL, YieldFeed.Venue.LENDING
_SETTINGS = {POOL: "YIELD_POOL", LENDING: "YIELD_VAULT"}
_WRAP = 2**256


def named() -> dict[YieldFeed.Venue, str]:
    """The address of each venue that the operator has named."""
    addresses = {venue: getattr(settings, name) for venue, name in _SETTINGS.items()}
    return {venue: address for venue, address in addresses.items() if address}


def check_settings() -> None:
    addresses = named()
    for venue, address in addresses.items():
        if not re.fullmatch(r"0x[0-9a-fA-F]{40}", address):
            raise Refusal(f"BARDO_{_SETTINGS[venue]} must be an address: 0x and 40 hex digits")
    if addresses and not re.match(r"https?://[^/\s]", settings.YIELD_NODE_URL):
        raise Refusal("BARDO_YIELD_NODE_URL must be the http or https address of a node")
    if settings.YIELD_NODE_URL and not addresses:
        raise Refusal("BARDO_YIELD_NODE_URL needs BARDO_YIELD_POOL or BARDO_YIELD_VAULT")


def troubles() -> dict[str, str]:
    """Why each venue that keeps failing cannot be read."""
    failing = YieldFeed.objects.filter(venue__in=named(), failures__gt=FAILURES_TOLERATED)
    return dict(failing.order_by("-venue").values_list("venue", "last_error"))


def poll_if_due() -> None:
    if not WorldClock.objects.filter(market=LIVE).exists():
        return
    for venue, address in named().items():
        feed, _ = YieldFeed.objects.get_or_create(
            venue=venue, defaults={"next_poll_at": timezone.now()}
        )
        if feed.next_poll_at <= timezone.now():
            _poll(feed, address)


def _poll(feed: YieldFeed, address: str) -> None:
    was_due_at, row = feed.next_poll_at, None
    try:
        row = _read(feed, address)
    except NodeError as error:
        logger.warning("The %s feed failed: %s", feed.venue, error)
        feed.failures, feed.last_error = feed.failures + 1, str(error)
    else:
        feed.failures, feed.last_error = 0, ""
    feed.next_poll_at = timezone.now() + (RETRY if feed.failures else POLL)
    with transaction.atomic():
        world = WorldClock.objects.select_for_update().get()
        # Another worker may have stored this reading first.
        if world.is_live and YieldFeed.objects.filter(pk=feed.pk, next_poll_at=was_due_at).exists():
            feed.save()
            # Dated after every stored candle, so that it changes no tick that has been lived.
            history.record_yields([row._replace(at=max(row.at, world.now + 1))] if row else [])


def _read(feed: YieldFeed, address: str) -> YieldRow | None:
    """Leaves in `feed` the reading that the next will be measured from."""
    block, now = Block(), int(timezone.now().timestamp())
    if abs(now - block.time) > MOST_SKEW_SECONDS:
        raise NodeError(
            f"the node's newest block is {abs(now - block.time) // 60} minutes from now"
        )
    contract = f"{block.chain_id}:{address.lower()}"
    before = [int(each, 16) for each in feed.counters] if feed.contract == contract else []
    seconds = block.time - feed.block_time
    row: YieldRow | None
    if feed.venue == POOL:
        state = block.pool(address)
        counters = list(state.fee_growth)
        row = _pool_row(now, state, before if before and seconds <= FRESH_SECONDS else counters)
    else:
        counters = [block.share_price(address)]
        if not counters[0]:
            raise NodeError("the vault's shares are worth nothing")
        if before and seconds < RATE_SPAN_SECONDS:
            return None
        row = (
            RateRow(now, (counters[0] / before[0] - 1) * YEAR_SECONDS / seconds) if before else None
        )
    feed.contract, feed.block_time, feed.counters = contract, block.time, list(map(hex, counters))
    return row


def _pool_row(now: int, state: PoolState, before: list[int]) -> PoolRow:
    """In the units of a pool file, with its fees counted on from the last stored row."""
    decimals = state.decimals
    eth, price = _ether_side(state)
    unit = 10 ** (sum(decimals) / 2)
    rises = [(growth - was) % _WRAP for growth, was in zip(state.fee_growth, before, strict=True)]
    if max(rises) >= _WRAP // 2:
        raise NodeError("the pool's fee growth has fallen, so the node is behind or on a fork")
    fees = [rise / 2**128 * unit / 10**places for rise, places in zip(rises, decimals, strict=True)]
    last = history.last_pool_row(now + FRESH_SECONDS) or PoolRow(0, 0, 0, 0, 0)
    return PoolRow(
        now,
        price,
        state.liquidity / unit,
        last.fee_growth_eth + fees[eth],
        last.fee_growth_usd + fees[1 - eth],
    )


def _ether_side(state: PoolState) -> tuple[int, float]:
    """Which token is ETH, and its price: only one order gives the exchange's price."""
    candle = history.latest()
    if candle is None or not state.root_price:
        raise NodeError("the pool has no price to compare with the exchange's")
    first = (state.root_price / 2**96) ** 2 * 10.0 ** (state.decimals[0] - state.decimals[1])
    for side, price in enumerate((first, 1 / first)):
        if abs(price / candle.close - 1) <= MOST_PRICE_DIFFERENCE:
            return side, price
    raise NodeError(
        f"the pool's price, {max(first, 1 / first):.6g}, is not the exchange's, {candle.close:.6g}"
    )
