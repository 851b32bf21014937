"""Small pieces that many pages share."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.nfts.engine import engine_url
from apps.portal.hearth.recent_ticks import Dot
from apps.portal.layout import charts

register = template.Library()

register.simple_tag(engine_url)


@register.simple_tag
def gauge(value: float, tone: str = "") -> SafeString:
    return format_html(
        '<svg class="gauge {}" aria-hidden="true"><line x2="100%" y1="50%" y2="50%"/>'
        '<line x2="{}%" y1="50%" y2="50%"/></svg>',
        tone,
        f"{100 * min(max(value, 0), 1):.1f}",
    )


@register.simple_tag
def circles(dots: Iterable[Dot]) -> SafeString:
    return format_html_join("", '<circle cx="{}" cy="{}" r="{}" class="{}" opacity="{}"/>', dots)


@register.inclusion_tag("layout/sparkline.html")
def sparkline(values: Sequence[float], tone: str = "") -> dict[str, Any]:
    return {"line": charts.sparkline(values), "tone": tone}
