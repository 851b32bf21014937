"""Prices and times in the Bazaar."""

import math

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.bazaar.collectors.wallets import short_address
from apps.chain.amounts import exact_eth, in_eth
from apps.golems.mind.protocol import words
from apps.market.models import WorldClock
from apps.nfts import artworks
from apps.nfts.models import Standing
from apps.portal.bazaar import sale_history

register = template.Library()

register.filter("artist", artworks.artist_of)
register.filter("with_public_title", artworks.with_public_title)
register.filter("exact_eth", exact_eth)
register.filter("in_eth", in_eth)
register.filter("short_address", short_address)


@register.simple_tag(takes_context=True)
def money(context: template.Context, wei: int, eth_price: float | None = None) -> SafeString:
    """In ether, and in dollars: at the world's present price, unless one is given."""
    return sale_history.money(wei, eth_price or context["layout"].eth_price)


@register.filter
def stage(standing: Standing | None, now: int) -> str:
    """A reorg can leave a token with no standing for a while."""
    return standing.stage(now) if standing else ""


@register.simple_tag(takes_context=True)
def countdown(context: template.Context, until: int) -> SafeString:
    """The reader's own time until a moment of the chain's. countdown.js runs it down."""
    layout = context["layout"]
    seconds, speed, proviso = max(0, until - layout.chain_now), 1, ""
    if layout.on_dev_chain:
        world = layout.world
        # A wait for the chain is over in seconds; any other may last.
        if world.waiting_for not in ("", WorldClock.Wait.CHAIN):
            return format_html("{} of world time, which stands still", words.span(seconds))
        if not (world.is_live or world.speed):
            return format_html("{} of world time, at full speed", words.span(seconds))
        speed = 1 if world.is_live else world.speed
        proviso = " at this speed" if world.auto else ""
    left = math.ceil(seconds / speed)
    face = f"{left // 3600}:{left // 60 % 60:02d}:{left % 60:02d}"
    return format_html(
        '<span class="figure countdown" role="timer" data-seconds-left="{}">{}</span>{}',
        left,
        face,
        proviso,
    )
