"""Small pieces that many pages share."""

import json
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.golems.models import Golem
from apps.golems.spectre import pose_of
from apps.nfts.engine import engine_url
from apps.portal.glossary import GLOSSARY
from apps.portal.pages import spectres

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


@register.simple_tag(takes_context=True)
def link(context: template.Context, text: str, name: str, *args: Any) -> SafeString:
    """A link that says so when it leads to this page, or to the section that this page is in."""
    url = reverse(name, args=args)
    here = context["request"].path == url or context.get("section") == name
    current = SafeString(' aria-current="page"') if here else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, text)


@register.inclusion_tag("parts/spectre.html")
def spectre(golem: Golem | None, *, moving: bool = False) -> dict[str, Any]:
    """The Golem as it is now. With no Golem, the portal's emblem."""
    body = golem or spectres.EMBLEM
    return {
        "golem": golem,
        "moving": moving,
        "still_url": spectres.still_url(body),
        "form_url": spectres.form_url(body),
        "pose": json.dumps(pose_of(body.hue, body.condition)._asdict()),
    }
