"""Which types of event leave an unread mark on each of a Golem's pages, as the events declare."""

from collections import defaultdict

from apps.events.schema import PAYLOAD_TYPES
from apps.golems.mind.protocol import events  # noqa: F401 - it fills PAYLOAD_TYPES


def _types_by_section() -> dict[str, frozenset[str]]:
    # The Spectre's news is a new marking, which is no event.
    sections = defaultdict[str, set[str]](set, spectre=set())
    for name, kind in PAYLOAD_TYPES.items():
        if not kind.routine:
            overviews = () if kind.urgency == "minor" else ("hearth", "log")
            for section in (*overviews, *kind.marks_unread):
                sections[section].add(name)
    return {section: frozenset(names) for section, names in sections.items()}


# By the namespace of each page's route.
SECTIONS = _types_by_section()
