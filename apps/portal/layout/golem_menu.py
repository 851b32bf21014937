"""The menu on a Golem's pages. A feature joins it by setting `golem_menu` in its `urls.py`."""

from functools import cache
from typing import NamedTuple

from django.urls import get_resolver

from apps.golems.models import Golem


class MenuEntry(NamedTuple):
    """It leads to the feature's `index` route."""

    label: str
    order: int  # the lowest comes first
    key: str = ""  # its keyboard shortcut
    # Whether strangers may open it. The view enforces that, and tests/security checks that it does.
    is_public: bool = False
    after_death: bool = False


def entries_for(golem: Golem, *, is_owner: bool) -> list[tuple[str, MenuEntry]]:
    return [
        (route, entry)
        for route, entry in all_entries()
        if (is_owner or entry.is_public) and not (entry.after_death and golem.is_alive)
    ]


@cache
def all_entries() -> list[tuple[str, MenuEntry]]:
    """Each with the name of its route, in the menu's order."""
    found = [
        (f"{namespace}:index", entry)
        for namespace, (_, feature) in get_resolver().namespace_dict.items()
        if (entry := getattr(feature.urlconf_module, "golem_menu", None))
    ]
    return sorted(found, key=lambda each: each[1].order)
