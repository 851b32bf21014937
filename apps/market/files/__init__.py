"""Price files as exchanges and spreadsheets export them, read by what their columns mean."""

from pathlib import Path

from charset_normalizer import from_bytes

from apps.common.errors import Refusal
from apps.market.files.arrow_table import MAGIC, arrow_table
from apps.market.files.choices import Choices
from apps.market.files.columns import find_columns
from apps.market.files.headings import find_heading
from apps.market.files.json_table import json_table
from apps.market.files.reading import PriceFile, Repair, read_candles
from apps.market.files.rows import read_rows
from apps.market.files.table import Table, delimited_table
from apps.market.files.tickers import choose, rows_of_one_ticker
from apps.market.files.unpacking import unpacked

__all__ = ["Choices", "PriceFile", "Repair", "read_price_file"]

LARGEST_MEGABYTES = 256


def read_price_file(path: Path, choices: Choices | None = None) -> PriceFile:
    choices = choices or Choices()
    try:
        whole = _table(path, choices)
        heading = find_heading(whole)
        table = rows_of_one_ticker(whole, heading, choices.ticker)
        if table.rows is not whole.rows:
            heading = find_heading(table)
        columns = find_columns(table, heading, choices)
        if choices.ticker and columns.ticker:
            choose([columns.ticker], choices.ticker)  # refuses a file of some other ticker
        return read_candles(read_rows(table, columns, choices), columns)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {' '.join(str(refusal).split())}") from None
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None


def _table(path: Path, choices: Choices) -> Table:
    content = unpacked(path, choices, LARGEST_MEGABYTES << 20)
    if content.startswith(MAGIC):
        return arrow_table(content, LARGEST_MEGABYTES << 20)
    decoded = from_bytes(content).best()
    if decoded is None:
        raise Refusal("it is not text, Feather or Parquet; save it as CSV or JSON")
    text = str(decoded)
    is_json = text.lstrip()[:1] in ("[", "{")
    return json_table(text, choices.ticker) if is_json else delimited_table(text)
