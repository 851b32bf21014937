"""Numbers and times as pages show them. Money is micro-USD, and times are Unix seconds."""

from datetime import UTC, datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, DOLLAR, ETHER, MINUTE, OCTANTS, Pad
from apps.golems.returns import Sharpe
from apps.market.models import WorldClock

register = template.Library()

register.filter("price", words.price)
register.filter("percent", words.percent)
register.filter("span", words.span)


@register.filter
def usd(amount: int) -> str:
    return ("−" if amount < 0 else "") + words.dollars(amount)


@register.filter
def whole_dollars(amount: int) -> str:
    return f"${amount / DOLLAR:,.0f}"


@register.filter
def whole_days(seconds: int) -> int:
    return round(seconds / DAY)


@register.filter
def ether(wei: int) -> str:
    return f"{wei / ETHER:.6f} ETH"


@register.filter
def share(fraction: float) -> str:
    return f"{fraction:.0%}"


@register.filter
def basis_points(points: int) -> str:
    return f"{points / 100:g}%"


@register.filter
def gain(amount: int) -> SafeString:
    return _signed(amount, words.dollars(amount))


@register.filter
def cost(amount: int) -> SafeString:
    return gain(-amount)


@register.filter
def sharpe_over(ratio: float, seconds: int) -> Sharpe:
    """A Sharpe ratio that shows with its margin."""
    return Sharpe(ratio, seconds)


@register.filter
def smaller(skill: float) -> str:
    """Of one error beside another."""
    return f"{words.percent(skill)} {'larger' if skill < 0 else 'smaller'}"


@register.filter
def change(fraction: float) -> SafeString:
    return _signed(round(fraction, 4), words.percent(fraction))


@register.filter
def tenths(fraction: float) -> str:
    return f"{fraction:.1%}"


@register.filter
def size_in_points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"


@register.filter
def narrative(summary: str) -> str:
    """A day's summary, without the number that its card already shows."""
    return summary.partition(": ")[2]


@register.filter
def points(difference: float) -> SafeString:
    """A change in something that is itself a share."""
    return _signed(round(difference, 3), size_in_points(difference))


@register.filter
def real_time(seconds: float, world: WorldClock | None) -> str:
    """How long these world seconds take by the reader's clock. Nothing, unless at a set speed."""
    if world is None or world.is_live or not world.speed or world.speed == 1:
        return ""
    real = seconds / world.speed
    span = words.count(max(1, round(real)), "second") if real < MINUTE else words.span(real)
    return f"{span} of your time at this speed" if world.auto else f"{span} of your time"


@register.filter
def feeling(pad: Pad) -> str:
    """The emotion whose corner of PAD space this lies in."""
    corner = tuple(value > 0 for value in pad)
    return next(emotion for emotion, octant in OCTANTS.items() if octant == corner)


@register.filter
def axis(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def when(at: int, layout: str = "j M H:i") -> SafeString:
    moment = timezone.localtime(datetime.fromtimestamp(at, UTC))
    return format_html(
        '<time datetime="{}">{}</time>', moment.isoformat(), dateformat.format(moment, layout)
    )


def _signed(value: float, size: str) -> SafeString:
    sign, tone = ("+", " gain") if value > 0 else ("−", " loss") if value < 0 else ("", "")
    return format_html('<span class="figure{}">{}{}</span>', tone, sign, size)
