"""The year of real prices that ships with the portal. `data/README.md` has the format."""

import lzma
import struct
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from apps.market.candles import Candle
from apps.market.series import Series

CREDIT = "Binance ETH/USDT, 2024"

_HEADER = struct.Struct("<qI")  # first open, candle length
_COLUMNS = 5
_CENTS = 100
_VOLUME_STEPS = 10


def recorded_prices() -> Series:
    return unpack((files("apps.market") / "data" / "eth-usdt-2024.xz").read_bytes())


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
    header = _HEADER.pack(first.opens_at, first.closes_at - first.opens_at)
    return lzma.compress(header + planes.tobytes(), preset=6 | lzma.PRESET_EXTREME)


def unpack(packed: bytes) -> Series:
    raw = lzma.decompress(packed)
    first_open, interval = _HEADER.unpack_from(raw)
    planes = np.frombuffer(raw, np.uint8, offset=_HEADER.size).reshape(_COLUMNS, 4, -1)
    zigzag = planes.transpose(0, 2, 1).copy().view("<i4")[..., 0]
    jumps, bodies, upper_wicks, lower_wicks, volumes = (zigzag >> 1) ^ -(zigzag & 1)
    closes = np.cumsum(jumps + bodies)
    opens = closes - bodies
    highs = np.maximum(opens, closes) + upper_wicks
    lows = np.minimum(opens, closes) - lower_wicks
    columns = [cents / _CENTS for cents in (opens, highs, lows, closes)] + [volumes / _VOLUME_STEPS]
    times = range(first_open, first_open + interval * len(closes), interval)
    return Series(interval, times, (column.data for column in columns))
