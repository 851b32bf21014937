"""Menus, and the links in them."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.engagement.checkin import visits
from apps.golems.models import Golem
from apps.portal.layout import menus

register = template.Library()


@register.simple_tag(takes_context=True)
def main_menu(context: template.Context) -> menus.Menu:
    return menus.main_menu(context["layout"], _section(context))


@register.simple_tag(takes_context=True)
def golem_menu(context: template.Context, golem: Golem) -> menus.Menu:
    unread = visits.unread(golem) if context["is_owner"] else ()
    return menus.golem_menu(context["layout"], _section(context), golem, unread)


@register.simple_tag(takes_context=True)
def way_back(context: template.Context, golem: Golem) -> list[menus.Place]:
    """Its menu, for a page that is not its own. The first place takes its name."""
    home, *rest = menus.golem_menu(context["layout"], "", golem, ()).places
    return [home._replace(label=golem.name), *rest]


@register.simple_tag
def menu_link(link: menus.Place | menus.PageLink) -> SafeString:
    current = "page" if isinstance(link, menus.PageLink) or len(link.pages) == 1 else "true"
    badge = '<span class="badge">{}<span class="visually-hidden"> waiting</span></span>'
    return format_html(
        '<a href="{}"{}{}><span{}>{}</span>{}</a>',
        link.url,
        format_html(' aria-current="{}"', current) if link.is_current else "",
        SafeString(' aria-describedby="unread-mark"' if link.is_unread else ""),
        SafeString(' class="unread"' if link.is_unread else ""),
        link.label,
        format_html(badge, link.waiting) if link.waiting else "",
    )


@register.simple_tag(takes_context=True)
def link(context: template.Context, text: str, name: str) -> SafeString:
    """A link outside the menus, which says when it leads to this page."""
    url = reverse(name)
    current = SafeString(' aria-current="page"' if context["request"].path == url else "")
    return format_html('<a href="{}"{}>{}</a>', url, current, text)


def _section(context: template.Context) -> str:
    """A page that belongs under another feature's entry names that feature as its `section`."""
    route = context["request"].resolver_match
    return str(context.get("section") or (route.namespace if route else ""))
