"""Small pieces that many pages share."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.engagement.checkin import visits
from apps.golems.models import Golem
from apps.nfts.engine import engine_url
from apps.portal.glossary.terms import GLOSSARY, KEYS_BY_WORD
from apps.portal.hearth.recent_ticks import Dot
from apps.portal.layout import charts
from apps.portal.spectre import embedding

_TERMS = re.compile(rf"\b({'|'.join(KEYS_BY_WORD)})\b")

register = template.Library()

register.simple_tag(engine_url)


@register.simple_tag
def term(key: str, text: str = "") -> SafeString:
    name, _ = GLOSSARY[key]
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}">{}</button>', key, text or name
    )


@register.simple_tag
def gauge(value: float, tone: str = "") -> SafeString:
    return format_html(
        '<svg class="gauge {}" aria-hidden="true"><line x2="100%" y1="50%" y2="50%"/>'
        '<line x2="{}%" y1="50%" y2="50%"/></svg>',
        tone,
        f"{100 * min(max(value, 0), 1):.1f}",
    )


@register.simple_tag
@cache
def meanings() -> SafeString:
    """The popover that each `term` opens."""
    return format_html_join(
        "",
        '<p id="term-{}" class="meaning" popover><b>{}.</b> {}</p>',
        ((key, *meaning) for key, meaning in GLOSSARY.items()),
    )


@register.simple_tag
def circles(dots: Iterable[Dot]) -> SafeString:
    return format_html_join("", '<circle cx="{}" cy="{}" r="{}" class="{}" opacity="{}"/>', dots)


@register.filter
def explained(text: str) -> SafeString:
    """`text`, with each term of art in it able to explain itself."""
    pieces = _TERMS.split(text)  # every other piece is a term
    return format_html_join(
        "",
        "{}",
        ((term(KEYS_BY_WORD[each], each) if at % 2 else each,) for at, each in enumerate(pieces)),
    )


@register.inclusion_tag("layout/sparkline.html")
def sparkline(values: Sequence[float], tone: str = "") -> dict[str, Any]:
    return {"line": charts.sparkline(values), "tone": tone}


@register.simple_tag
def unread_sections(golem: Golem) -> set[str]:
    return visits.unread(golem)


@register.simple_tag(takes_context=True)
def link(context: template.Context, text: str, name: str, *args: Any, key: str = "") -> SafeString:
    """A link that says when it leads to this page or its section, and when it leads to news.

    `key` is its keyboard shortcut.
    """
    url = reverse(name, args=args)
    attributes, section = {"href": url}, name.removesuffix(":index")
    if context["request"].path == url or context.get("section") == section:
        attributes["aria-current"] = "page"
    if section in (context.get("unread_here") or ()):
        attributes |= {"class": "unread", "aria-describedby": "unread-mark"}
    if key:
        attributes["data-shortcut"] = key
    return format_html("<a{}>{}</a>", format_html_join("", ' {}="{}"', attributes.items()), text)


@register.inclusion_tag("spectre/embed.html", takes_context=True)
def spectre(context: template.Context, golem: Golem | None, **manner: bool) -> dict[str, Any]:
    """The Golem as it is now. With no Golem, the portal's emblem."""
    return embedding.likeness(golem, context.get("user"), **manner)
