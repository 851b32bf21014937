"""Links in menus."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.engagement.checkin import visits
from apps.golems.models import Golem
from apps.portal.layout.golem_menu import MenuEntry, entries_for

register = template.Library()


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


@register.simple_tag
def golem_menu(golem: Golem, is_owner: bool) -> list[tuple[str, MenuEntry]]:
    return entries_for(golem, is_owner=is_owner)
