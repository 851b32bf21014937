"""WhiteNoise compresses nothing itself, but sends a compressed copy that lies beside a file."""

import gzip
from pathlib import Path

import brotli


def compress_beside(file: Path) -> None:
    content = file.read_bytes()
    Path(f"{file}.br").write_bytes(brotli.compress(content))
    Path(f"{file}.gz").write_bytes(gzip.compress(content, mtime=0))
