"""The real prices, pool and lending rates that ship with the portal. See `data/README.md`."""

import csv
import lzma
import struct
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from apps.market.candles import Candle, Span
from apps.market.series import Block, Floats, Series
from apps.market.yields import PoolRow, RateRow, YieldRow, merged

CREDIT = "Binance ETH/USDT"
POOL_CREDIT = "Uniswap v3 on Arbitrum"
RATES_CREDIT = "Aave v3 on Ethereum"
# From the first row to the last. A page can give them without unpacking the rows.
POOL_SPAN = Span(1_749_169_065, 1_770_939_961)
RATES_SPAN = Span(1_704_067_200, 1_768_910_400)

_DATA = Path(__file__).with_name("data")
POOL_FILE = _DATA / "uniswap-v3-arbitrum.csv.xz"
RATES_FILE = _DATA / "aave-v3-usdc.csv.xz"

_HEADER = struct.Struct("<qII")  # first open, candle length, count
_COLUMNS = 5
_CENTS = 100
_VOLUME_STEPS = 10
_MONTHS_KEPT_UNPACKED = 4  # of 1.8 MB each


@cache
def recorded_prices() -> Series:
    """2024, and April 2025 to February 2026. A month is unpacked only when it is read."""
    return Series(map(packed_month, sorted((_DATA / "eth-usdt").glob("*.xz"))))


@cache
def recorded_yields() -> Sequence[YieldRow]:
    """The pool's rows and the lending rates, oldest first."""
    pool = (PoolRow(int(at), *map(float, values)) for at, *values in _rows(POOL_FILE))
    rates = (RateRow(int(at), float(percent) / 100) for at, percent in _rows(RATES_FILE))
    return merged(pool, rates)


def _rows(path: Path) -> Iterator[list[str]]:
    with lzma.open(path, "rt", encoding="ascii") as file:
        next(file)
        yield from csv.reader(file)


def pack(candles: Sequence[Candle]) -> bytes:
    """Pack gapless candles: small differences, with like bytes together, compress best."""
    first = candles[0]
    table = np.array([candle[2:] for candle in candles])
    opens, highs, lows, closes = np.rint(table[:, :4].T * _CENTS).astype(np.int64)
    differences = np.stack(
        [
            opens - np.append(0, closes[:-1]),
            closes - opens,
            highs - np.maximum(opens, closes),
            np.minimum(opens, closes) - lows,
            np.rint(table[:, 4] * _VOLUME_STEPS).astype(np.int64),
        ]
    )
    zigzag = ((differences << 1) ^ (differences >> 63)).astype("<u4")
    planes = zigzag.view(np.uint8).reshape(_COLUMNS, -1, 4).transpose(0, 2, 1)
    header = _HEADER.pack(first.opens_at, first.closes_at - first.opens_at, len(candles))
    return lzma.compress(header + planes.tobytes(), preset=1 | lzma.PRESET_EXTREME)


def packed_month(path: Path) -> Block:
    with lzma.open(path) as file:
        first, seconds, count = _HEADER.unpack(file.read(_HEADER.size))
    return Block(seconds, range(first, first + seconds * count, seconds), partial(_unpack, path))


@lru_cache(maxsize=_MONTHS_KEPT_UNPACKED)
def _unpack(path: Path) -> Floats:
    raw = lzma.decompress(path.read_bytes())
    planes = np.frombuffer(raw, np.uint8, offset=_HEADER.size).reshape(_COLUMNS, 4, -1)
    zigzag = planes.transpose(0, 2, 1).copy().view("<i4")[..., 0]
    jumps, bodies, upper_wicks, lower_wicks, volumes = (zigzag >> 1) ^ -(zigzag & 1)
    closes = np.cumsum(jumps + bodies)
    opens = closes - bodies
    highs = np.maximum(opens, closes) + upper_wicks
    lows = np.minimum(opens, closes) - lower_wicks
    prices = [cents / _CENTS for cents in (opens, highs, lows, closes)]
    return np.array([*prices, volumes / _VOLUME_STEPS])
