"""A file of market data as a table, and refusals that name the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from apps.common.errors import Refusal
from apps.market.files.arrow_table import MAGIC, arrow_table
from apps.market.files.choices import Choices
from apps.market.files.json_table import json_table
from apps.market.files.table import Table, delimited_table
from apps.market.files.unpacking import unpacked

LARGEST_MEGABYTES = 256


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {' '.join(str(refusal).split())}") from None
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None


def open_table(path: Path, choices: Choices) -> Table:
    content = unpacked(path, choices, LARGEST_MEGABYTES << 20)
    if content.startswith(MAGIC):
        return arrow_table(content, LARGEST_MEGABYTES << 20)
    decoded = from_bytes(content).best()
    if decoded is None:
        raise Refusal("it is not text, Feather or Parquet; save it as CSV or JSON")
    text = str(decoded)
    is_json = text.lstrip()[:1] in ("[", "{")
    return json_table(text, choices.ticker) if is_json else delimited_table(text)
