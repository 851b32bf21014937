import gzip
import json
from datetime import UTC, datetime
from random import Random

import pytest

from apps.common.errors import Refusal
from apps.market import recorded
from apps.market.candles import iso
from apps.market.files import Choices, read_pool_file, read_rate_file
from apps.market.recorded import recorded_yields
from apps.market.sources import Sources, open_yields, sources_named
from apps.market.yields import PoolRow, RateRow, rows_between

HEADING = "time,price,liquidity,fee_growth_eth,fee_growth_usd"
SWAPS = "time,high,low,close,liquidity,usd_in,eth_in"
JULY = 1_752_624_000  # the 16th, so that no date is in doubt
TWO_DAYS = rows_between(recorded_yields(), JULY, JULY + 2 * 86_400)
POOL = [row for row in TWO_DAYS if isinstance(row, PoolRow)]


def text(rows=POOL, heading=HEADING, time=iso, separator=","):
    lines = [heading.split(","), *([time(at), *map(str, rest)] for at, *rest in rows)]
    return "\n".join(separator.join(line) for line in lines)


def rates(*rows, heading="time,supply_apr_pct"):
    return text([(JULY + at, *rest) for at, *rest in rows], heading)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def european(at):
    return f"{datetime.fromtimestamp(at, UTC):%d/%m/%Y %H:%M:%S}"


SAVED_AS = {
    "plain.csv": text(),
    "newest first.csv": text(POOL[::-1]),
    "shuffled with repeats.csv": text(Random(1).sample(POOL * 2, 2 * len(POOL))),
    "spreadsheet.csv": text(time=european, separator=";").replace(".", ",").encode("utf-16"),
    "titled.csv": f"ETH/USDC pool\r\n\r\n{text()}\r\n,,,,\r\nTotal,1,2,3,4\r\n",
    "worded.tsv": text(
        heading="Date,Price,Liquidity,Fee Growth ETH,feeGrowthUSD", time=str, separator="\t"
    ),
    "with blocks.csv": text(
        [(row.at, 1_000_000_000 + n, *row[1:]) for n, row in enumerate(POOL)],
        HEADING.replace("time", "time,block"),
    ),
    "packed.csv.gz": gzip.compress(text().encode()),
    "records.json": json.dumps([dict(zip(HEADING.split(","), row, strict=True)) for row in POOL]),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_pool_file_gives_the_same_rows_however_it_was_saved(saved, name):
    assert read_pool_file(saved(SAVED_AS[name], name)) == POOL


def test_a_minute_of_swaps_is_known_when_it_has_closed(saved):
    minutes = [
        (JULY + at, 1, 1, 2500, liquidity, 4000, 2)
        for at, liquidity in ((0, 1e6), (60, 2e6), (180, 0))
    ]

    assert read_pool_file(saved(text(minutes, SWAPS))) == [
        (JULY + 60, 2500, 1e6, pytest.approx(1e-9), pytest.approx(2e-6)),
        (JULY + 120, 2500, 2e6, pytest.approx(1.5e-9), pytest.approx(3e-6)),
        (JULY + 240, 2500, 0, pytest.approx(1.5e-9), pytest.approx(3e-6)),
    ]


def test_a_rate_is_known_from_the_later_of_its_time_and_when_it_was_observed(saved):
    content = rates(
        (0, JULY - 50, "4%"), (3600, JULY + 3700, 5), (7200, "", -2.5), (9000, JULY, ""),
        heading="time,observed,supply_apr_pct",
    )  # fmt: skip

    assert read_rate_file(saved(content)) == [
        (JULY, 0.04),
        (JULY + 3700, 0.05),
        (JULY + 7200, -0.025),
    ]


@pytest.mark.parametrize(("units", "ending"), [("", ","), ("UTC,%\n", "")])
def test_the_heading_of_rates_is_found_above_units_or_with_a_trailing_comma(saved, units, ending):
    content = f"time,supply_apr_pct{ending}\n{units}{JULY},4{ending}\n{JULY + 60},5{ending}"

    assert read_rate_file(saved(content)) == [(JULY, 0.04), (JULY + 60, 0.05)]


def test_the_zone_flag_applies_to_a_pool_file(saved):
    file = saved(text(time=lambda at: european(at + 9 * 3600)))
    named = sources_named({"market": None, "pool": str(file), "zone": "Asia/Tokyo"})

    assert read_pool_file(file, Choices(zone="Asia/Tokyo")) == POOL
    assert rows_between(open_yields(named), JULY, JULY + 2 * 86_400) == TWO_DAYS


def changed(**changes):
    return text([row._replace(**{k: f(row) for k, f in changes.items()}) for row in POOL])


REFUSED_POOLS = [
    (text([*POOL[:9], POOL[9]._replace(fee_growth_usd=0)]), "line 11: fee_growth_usd falls"),
    (text(POOL[::6]), r"rows are 5\.99 hours apart"),
    (changed(price=lambda row: row.price * 1.05), r"usually 5\.0% from that of the candles"),
    (text([POOL[0]._replace(price=30), *POOL[1:]]), "30, is 99% from"),
    (changed(at=lambda row: row.at - 7200), "those of the candles 2 h later"),
    (changed(at=lambda row: row.at - 150 * 86_400), "they share no time"),
    (changed(fee_growth_usd=lambda row: row.fee_growth_usd * 2**128), "would pay a full range"),
    (changed(fee_growth_eth=lambda row: round(row.fee_growth_eth, 2)), "about as much in each"),
    (changed(fee_growth_eth=lambda _: 0, fee_growth_usd=lambda _: 0), "come to nothing"),
    (text(heading="time,price,liquidity,fee_growth_usd,fee_growth_eth"), "columns' order"),
    (changed(liquidity=lambda _: -1), "no pool has"),
    (text([*POOL, POOL[3]._replace(price=3000)]), "line 5 and line 50 differ"),
    (text([POOL[0], POOL[1]._replace(price="lots")]), "line 3: its price, 'lots', is not"),
    (text([(JULY + at, 1, 1, 3000, 1e6, -5, 0) for at in (0, 60)], SWAPS), "cannot be negative"),
    (text(heading=HEADING.replace("liquidity", "depth")), "no column is headed liquidity"),
    (rates((0, 4), (3600, 5)), "holds lending rates; give it with --rates"),
    (text(POOL[:1]), "two rows or more"),
    (HEADING, "holds no rows"),
]
REFUSED_RATES = [
    (text(), "holds a pool; give it with --pool"),
    (rates((0, 4), (86_400, 5)), "24 hours apart"),
    (rates((0, 4), (3600, 5e25)), r"line 3: 5e\+25 is no rate"),
    (rates((-(10**8), 4), (3600 - 10**8, 5)), "share no time"),
    (rates((0, "soon", 4), (60, JULY, 4), heading="time,observed,supply_apr_pct"), "not a time"),
]


@pytest.mark.parametrize(
    ("flag", "content", "cause"),
    [
        pytest.param(flag, content, cause, id=cause)
        for flag, cases in (("pool", REFUSED_POOLS), ("rates", REFUSED_RATES))
        for content, cause in cases
    ],
)
def test_what_would_give_a_wrong_yield_is_refused(saved, flag, content, cause):
    with pytest.raises(Refusal, match=rf"^file\.csv: .*{cause}"):
        open_yields(Sources(**{flag: str(saved(content))}))


def test_a_live_world_takes_no_such_file():
    with pytest.raises(Refusal, match="--rates is for replayed prices"):
        sources_named({"market": None, "rates": "rates.csv"}, Sources("live"))


def test_the_recorded_files_are_ordinary_ones():
    files = Sources("demo", str(recorded.POOL_FILE), str(recorded.RATES_FILE))

    assert open_yields(files) == recorded_yields()


@pytest.mark.thorough
def test_the_published_files_are_read(shared):
    def opened(pool):
        names = (f"pool-{pool}-2025.csv.xz", "aave-v3-usdc-mainnet-1h.csv.xz")
        return open_yields(Sources("demo", *(str(shared / "market" / name) for name in names)))

    assert rows_between(opened("arbitrum-005-1h"), recorded.RATES_SPAN[0] - 1, 2**40) == (
        recorded_yields()
    )
    minutes = [row for row in opened("mainnet-005-1m") if not isinstance(row, RateRow)]
    assert (len(minutes), iso(minutes[0].at)) == (107_988, "2025-04-01T00:01:00Z")
    assert minutes[0].fee_growth_eth == pytest.approx(0.0005 * 100.7777 / 10_174_270)
