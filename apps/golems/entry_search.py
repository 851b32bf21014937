"""Finding Grimoire entries by their words."""

from apps.golems.mind.protocol.records import Entry

_QUOTES = str.maketrans("‘’", "''", '“”"')


def matches(entry: Entry, search: str) -> bool:
    """Whether it has every word."""
    wanted = _plain(search).split()
    text = _plain(" ".join((entry.title, entry.text, *entry.tags))) if wanted else ""
    return all(word in text for word in wanted)


def _plain(text: str) -> str:
    """Phones type curly quotes, and people search in any case."""
    return text.casefold().translate(_QUOTES)
