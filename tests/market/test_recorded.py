import csv
import lzma
from datetime import datetime
from itertools import islice

import pytest

from apps.market.candles import iso
from apps.market.recorded import pack, packed_month, recorded_prices, recorded_yields
from apps.market.series import Series
from apps.market.yields import PoolRow, RateRow


def source(shared, name):
    with lzma.open(shared / "market" / f"{name}.csv.xz", "rt") as file:
        for time, *values in islice(csv.reader(file), 1, None):
            yield time, values


def unix(time):
    return int(datetime.fromisoformat(time).timestamp())


def test_it_is_the_whole_of_2024_and_then_april_2025_onwards():
    prices = recorded_prices()

    assert [tuple(map(iso, span)) for span in prices.spans(0)] == [
        ("2024-01-01T00:00:00Z", "2025-01-01T00:00:00Z"),
        ("2025-04-01T00:00:00Z", "2026-02-13T00:00:00Z"),
    ]
    assert len(prices) == (366 + 318) * 1440
    assert (prices[0].open, prices[366 * 1440 - 1].close) == (2281.87, 3337.78)
    assert (prices[366 * 1440].open, prices[-1].close) == (1822.43, 1947.85)


def test_packing_loses_nothing(tmp_path):
    candles = recorded_prices()[312_000:313_000]  # the crash of 5 August
    (file := tmp_path / "month.xz").write_bytes(pack(candles))

    assert Series([packed_month(file)])[:] == candles


@pytest.mark.parametrize(("year", "first"), [(2024, 0), (2025, 366 * 1440)])
def test_the_prices_match_their_source(shared, year, first):
    rows = islice(source(shared, f"eth-usdt-1m-{year}"), 0, None, 997)
    for place, (time, row) in enumerate(rows):
        candle = recorded_prices()[first + 997 * place]
        assert (candle.opens_at, *candle[2:6]) == (unix(time), *map(float, row[:4]))
        assert candle.volume == pytest.approx(float(row[4]), abs=0.0501)


def test_the_pool_and_the_rates_match_their_sources(shared):
    rows = recorded_yields()

    assert [row.at for row in rows] == sorted(row.at for row in rows)
    assert [row for row in rows if isinstance(row, PoolRow)] == [
        (unix(time), *map(float, row[1:]))
        for time, row in source(shared, "pool-arbitrum-005-1h-2025")
    ]
    assert [row for row in rows if isinstance(row, RateRow)] == [
        (max(unix(time), int(row[0])), float(row[1]) / 100)
        for time, row in source(shared, "aave-v3-usdc-mainnet-1h")
        if time >= "2024"
    ]
