"""Price files as exchanges and spreadsheets export them, read by what their columns mean."""

import gzip
import lzma
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from apps.common.errors import Refusal
from apps.market.files.columns import find_columns
from apps.market.files.json_table import json_table
from apps.market.files.reading import Reading, read_candles
from apps.market.files.table import delimited_table

__all__ = ["Reading", "read_price_file"]

LARGEST_MEGABYTES = 256
_UNPACKERS = {".gz": gzip.open, ".xz": lzma.open}


def read_price_file(path: Path) -> Reading:
    try:
        text = _text_of(path)
        table = json_table(text) if text.lstrip()[:1] in ("[", "{") else delimited_table(text)
        return read_candles(table, find_columns(table))
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        raise Refusal(f"{path.name}: it cannot be unpacked: {error}") from None
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None


def _text_of(path: Path) -> str:
    limit = LARGEST_MEGABYTES << 20
    with _UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as file:  # type: ignore[operator]
        content = file.read(limit + 1)
    if len(content) > limit:
        raise Refusal(f"it holds over {LARGEST_MEGABYTES} MB; cut it into shorter periods")
    text = from_bytes(content).best()
    if text is None:
        raise Refusal("it is not text; save it as CSV or JSON, plain, .gz or .xz")
    return str(text)
