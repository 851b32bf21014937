import csv
import lzma
from itertools import islice

import pytest

from apps.market.recorded import pack, unpack
from apps.market.sources import open_prices


def test_it_is_the_whole_of_2024():
    prices = open_prices("demo")

    assert len(prices) == 366 * 1440
    assert (prices[0].opens_at, prices[0].open) == (1_704_067_200, 2281.87)
    assert prices[-1].close == 3337.78


def test_packing_loses_nothing():
    candles = open_prices("demo")[312_000:313_000]  # the crash of 5 August

    assert unpack(pack(candles))[:] == candles


def test_it_matches_its_source(shared):
    with lzma.open(shared / "market" / "eth-usdt-1m-2024.csv.xz", "rt") as source:
        rows = islice(csv.reader(source), 1, None, 997)
        for row, candle in zip(rows, open_prices("demo")[::997], strict=True):
            assert candle[2:6] == tuple(map(float, row[1:5]))
            assert candle.volume == pytest.approx(float(row[5]), abs=0.0501)
