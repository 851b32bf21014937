"""The portal's two menus. A feature joins one by setting `menu` in its `urls.py`.

A menu has five places. A place leads to its first page, and lists the rest in a second row.
"""

from collections.abc import Callable, Container
from functools import cache
from typing import Literal, NamedTuple

from django.urls import get_resolver, reverse

from apps.golems.models import Golem
from apps.portal.layout.context_processors import Layout

MainPlace = Literal["golems", "test", "world", "market", "settings"]
GolemPlace = Literal["home", "mind", "art", "talk", "care"]
# On a Golem's pages, its owner is the only member.
Audience = Literal["anyone", "visitor", "member", "operator"]

MAIN_PLACES: dict[str, str] = {
    "golems": "My Golems",
    "test": "Test",
    "world": "World",
    "market": "Market",
    "settings": "Settings",
}
GOLEM_PLACES: dict[str, str] = {
    "home": "Home",
    "mind": "Mind",
    "art": "Art",
    "talk": "Talk",
    "care": "Care",
}


class MenuEntry(NamedTuple):
    """It leads to the feature's `index` route."""

    label: str  # in words that a newcomer knows
    place: MainPlace | GolemPlace
    order: int  # within its place, the lowest first
    about: str = ""  # "Go to" shows and searches it, so begin with the page's name if that differs
    key: str = ""  # its keyboard shortcut
    # The view enforces who may open it, and tests/security checks a Golem's pages against this.
    audience: Audience = "member"
    after_death: bool = False
    marks_its_place: bool = True  # when it is unread
    waiting: Callable[[Layout, Golem | None], int] | None = None  # counts what awaits the reader


class PageLink(NamedTuple):
    entry: MenuEntry
    url: str
    is_current: bool
    is_unread: bool
    waiting: int

    @property
    def label(self) -> str:
        return self.entry.label


class Place(NamedTuple):
    label: str
    pages: list[PageLink]

    @property
    def url(self) -> str:
        return self.pages[0].url

    @property
    def is_current(self) -> bool:
        return any(page.is_current for page in self.pages)

    @property
    def is_unread(self) -> bool:
        """Never the current place, whose second row shows which page it is."""
        marked = (page.is_unread and page.entry.marks_its_place for page in self.pages)
        return not self.is_current and any(marked)

    @property
    def waiting(self) -> int:
        return sum(page.waiting for page in self.pages)


class Menu(NamedTuple):
    places: list[Place]

    @property
    def current(self) -> Place | None:
        return next((place for place in self.places if place.is_current), None)


def main_menu(layout: Layout, section: str) -> Menu:
    """`section` is the namespace of the feature whose page is open."""
    user = layout.user
    audiences = {"anyone", "member" if user.is_authenticated else "visitor"}
    if user.is_superuser:
        audiences.add("operator")
    return _menu(MAIN_PLACES, audiences, layout, section)


def golem_menu(layout: Layout, section: str, golem: Golem, unread: Container[str]) -> Menu:
    audiences = {"anyone", "member"} if golem.is_owned_by(layout.user) else {"anyone"}
    return _menu(GOLEM_PLACES, audiences, layout, section, golem, unread)


@cache
def all_entries() -> list[tuple[str, MenuEntry]]:
    """Each with its feature's namespace."""
    found = [
        (namespace, entry)
        for namespace, (_, feature) in get_resolver().namespace_dict.items()
        for entry in getattr(feature.urlconf_module, "menu", ())
    ]
    return sorted(found, key=lambda each: each[1].order)


def _menu(
    labels: dict[str, str],
    audiences: Container[str],
    layout: Layout,
    section: str,
    golem: Golem | None = None,
    unread: Container[str] = (),
) -> Menu:
    places = {place: Place(label, []) for place, label in labels.items()}
    for namespace, entry in all_entries():
        is_early = entry.after_death and golem and golem.is_alive
        if entry.place in places and entry.audience in audiences and not is_early:
            url = reverse(f"{namespace}:index", args=[golem.pk] if golem else [])
            waiting = entry.waiting(layout, golem) if entry.waiting else 0
            link = PageLink(entry, url, namespace == section, namespace in unread, waiting)
            places[entry.place].pages.append(link)
    return Menu([place for place in places.values() if place.pages])
