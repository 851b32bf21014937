"""Files that hold more than one answer, or need a repair."""

import io
import json
import random
import zipfile
from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import feather, parquet

from apps.common.errors import Refusal
from apps.market import files
from apps.market.files import Choices, Repair, read_price_file
from apps.market.sources import open_prices, sources_named
from tests.market.test_files import (
    CANDLES,
    HEADING,
    PLAIN,
    PRICES,
    SPELLINGS,
    at,
    check,
    fields,
    lines,
)

BITCOIN = [c._replace(**{k: 20 * v for k, v in fields(c).items()}) for c in CANDLES]
BOTH = list(zip(BITCOIN, CANDLES, strict=True))
FLAT = [c._replace(open=c.close, high=c.close, low=c.close, volume=0) for c in CANDLES]
SILENT = [c._replace(volume=0) for c in CANDLES]
ROLES = list(fields(CANDLES[0]))


@pytest.fixture
def read(tmp_path):
    def read(content, **choices):
        path = tmp_path / "prices"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_price_file(path, Choices(**choices))

    return read


def table(heading, rows):
    return heading + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def moved(candles, first, step=60):
    return [
        each._replace(opens_at=first + n * step, closes_at=first + (n + 1) * step)
        for n, each in enumerate(candles)
    ]


def local(candles, zone, layout="%Y-%m-%d %H:%M:%S", heading=HEADING):
    rows = ([f"{at(c).astimezone(ZoneInfo(zone)):{layout}}", *c[2:]] for c in candles)
    return table(heading.strip(), rows)


def zipped(**entries):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return content.getvalue()


def arrow(write, times, **options):
    columns = {name: [fields(c)[name] for c in CANDLES] for name in ROLES}
    write(pa.table(columns | times), content := io.BytesIO(), **options)
    return content.getvalue()


SIDE_BY_SIDE = [[e.opens_at, *b[2:], *e[2:]] for b, e in BOTH]
TWO_TICKERS = {
    "ticker row first": table(
        "Ticker" + ",BTC-USD" * 5 + ",ETH-USD" * 5 + "\nPrice," + ",".join(ROLES * 2), SIDE_BY_SIDE
    ),
    "merged cells": table(",BTC,,,,,ETH,,,,\nDate," + ",".join(ROLES * 2), SIDE_BY_SIDE),
    "prefixes": table(
        "time," + ",".join(f"{t}_{r}" for t in ("btc", "eth") for r in ROLES), SIDE_BY_SIDE
    ),
    "tuples": table(
        "time," + ",".join(f"\"('{r}', '{t}-USD')\"" for t in ("BTC", "ETH") for r in ROLES),
        SIDE_BY_SIDE,
    ),
    "a symbol column": table(
        "symbol," + HEADING.strip(),
        [r for b, e in BOTH for r in (["BTCUSDT", b[0], *b[2:]], ["ETHUSDT", e[0], *e[2:]])],
    ),
    "one after the other, unheaded": lines("BTC/USD," + PLAIN, "", BITCOIN)
    + lines("ETH/USD," + PLAIN),
    "json by key": json.dumps(
        {"BTCUSD": [[c[0], *c[2:]] for c in BITCOIN], "XETHZUSD": [[c[0], *c[2:]] for c in CANDLES]}
    ),
    "json by field": json.dumps(
        [
            {"symbol": name, "candles": [{"t": c.opens_at, **fields(c)} for c in its]}
            for name, its in (("BTC", BITCOIN), ("ETH", CANDLES))
        ]
    ),
    "json columns": json.dumps(
        {
            name: {key: [c[i] for c in its] for i, key in enumerate("t_ohlcv") if i != 1}
            for name, its in (("BTC", BITCOIN), ("ETH", CANDLES))
        }
    ),
    "json within each row": json.dumps(
        [{"time": e.opens_at, "BTC": fields(b), "ETH": fields(e)} for b, e in BOTH]
    ),
    "a zip": zipped(**{"BTCUSD_1.csv": lines(PLAIN, "", BITCOIN), "ETHUSD_1.csv": lines(PLAIN)}),
}


@pytest.mark.parametrize("layout", TWO_TICKERS)
def test_eth_is_taken_from_among_tickers_unless_another_is_named(read, layout):
    content = TWO_TICKERS[layout]
    assert read(content).candles[:] == CANDLES
    assert read(content, ticker="btc").candles[:] == BITCOIN
    if isinstance(content, str):
        with pytest.raises(Refusal, match=r"BTC.*SOL.*choose one with --ticker"):
            read(content.replace("ETH", "SOL").replace("eth", "sol"))


CAP = 120_000_000
PAIRS = {
    name: [[c.opens_at * 1000, c.close * times] for c in CANDLES]
    for name, times in (("market_caps", CAP), ("prices", 1), ("total_volumes", 4_000_000))
}
CLOSES = {
    "caps first": json.dumps(PAIRS),
    "market value": lines("{s},298765432100,{close}", "date,Market Value,Price\n"),
    "closing cap": lines("{s},298765432100,{close}", "date,close_marketcap,price_usd\n"),
    "a rolling volume": lines("{s},{close},9876543,1", "timestamp,price,volume_24h,market_cap\n"),
    "other currencies": lines("{s},0.05,2,{close}", "time,price_btc,price_eur,price_usd\n"),
    "headed by ticker": lines("{s},68000.5,{close},140.5", "Date,BTC-USD,ETH-USD,SOL-USD\n"),
    "headed by coin": lines("{s},298765432100,{close}", "date,market cap,Ethereum\n"),
    "nested": json.dumps(
        [{"t": c[0], "market_cap": {"usd": 3e11}, "price": {"usd": c.close}} for c in CANDLES]
    ),
}


@pytest.mark.parametrize("layout", CLOSES)
def test_only_the_price_is_taken_for_the_price(read, layout):
    assert read(CLOSES[layout]).candles[:] == FLAT


OHLC = "{open},{high},{low},{close}"
NAMES = "open,high,low,close,volume\n"
TIMES = {"date": pa.array([at(c) for c in CANDLES], pa.timestamp("ns", "Asia/Tokyo"))}
MORE_SPELLINGS = {
    "end first": lines("{e},{s}," + PRICES, "timestamp,interval_begin," + NAMES),
    "T before t": lines("{e}000,{s}000," + PRICES, "T,t,o,h,l,c,v\n"),
    "from and to": lines("{e},{s}," + PRICES, "time_to,time_from," + NAMES),
    "end first, unheaded": lines("{e},{s}," + PRICES),
    "period ending": lines("{e}," + PRICES, "Period Ending," + NAMES),
    "last instants": lines("{t:%Y-%m-%dT%H:%M}:59.999Z," + PRICES, "timestamp," + NAMES),
    "last seconds": lines("{t:%Y-%m-%d %H:%M}:59," + PRICES, "close_time," + NAMES),
    "a day beside the time": lines("{t:%Y-%m-%d},{t}," + PRICES, "date,timestamp," + NAMES),
    "digits": lines("{t:%Y%m%d},{t:%H%M%S}," + PRICES, "<DATE>,<TIME>," + NAMES),
    "four digits, unheaded": lines("{t:%Y-%m-%d},{t:%H%M}," + PRICES),
    "hour and minute": lines("{t:%Y-%m-%d},{t:%-H},{t:%-M}," + PRICES, "date,hour,minute," + NAMES),
    "an empty real volume": lines(
        "{s}," + OHLC + ",0,{volume},12", HEADING[:-1] + ",tick_volume,spread\n"
    ),
    "unrelated volumes": lines(
        "{s}," + OHLC + ",3.5,0.6,{volume}", "time,o,h,l,c,Volume MA,implied vol,Volume\n"
    ),
    "a close time before the volume": lines("{s}," + OHLC + ",{e},{volume}"),
    "amount, and its worth": table(
        "id,open,high,low,close,amount,vol", [[c[0], *c[2:], c.volume * c.close] for c in CANDLES]
    ),
    "foreign headings": lines(
        "{s}," + OHLC + ",0.4,{volume}", "Zeit,Eröffnung,Hoch,Tief,Schluss,Änderung %,Umsatz\n"
    ),
    "a zone's name": local(CANDLES, "Asia/Kolkata", "%Y-%m-%d %H:%M Asia/Kolkata"),
    "a zone in brackets": local(CANDLES, "Europe/Paris", "%Y-%m-%dT%H:%M%z[Europe/Paris]"),
    "an abbreviation": local(CANDLES, "America/Los_Angeles", "%d %b %Y %I:%M %p %Z"),
    "a zone in the heading": local(CANDLES, "America/New_York", heading="Time (ET)," + NAMES),
    "a zone in a title": "Time zone: Asia/Tokyo\n" + local(CANDLES, "Asia/Tokyo"),
    "a zone column": local(CANDLES, "Asia/Tokyo", "%F %R,Asia/Tokyo", "time,timezone," + NAMES),
    "digits under a strange heading": lines(
        "ETHUSD,{t:%Y%m%d},{t:%H%M%S}," + PRICES, "<TICKER>,<DTYYYYMMDD>,<TIME>," + NAMES
    ),
    "two that are called a price": lines(
        "{s},{open},{high},{low},98765.4,{close},{volume}",
        "time,opening_price,high_price,low_price,summed_price,trade_price,volume\n",
    ),
    "a zone among the notes": json.dumps(
        {
            "Meta Data": {"6. Time Zone": "US/Eastern"},
            "Series": {f"{at(c) - timedelta(hours=5):%F %R}": fields(c) for c in CANDLES},
        }
    ),
    "json pages": json.dumps([[[c[0], *c[2:]] for c in p] for p in (CANDLES[:9], CANDLES[9:])]),
    "a zip from a Mac": zipped(**{"a.csv": lines(PLAIN), "__MACOSX/._a.csv": "", "README": ""}),
    "feather": arrow(feather.write_feather, TIMES, compression="zstd"),
    "parquet": arrow(parquet.write_table, {"__index_level_0__": TIMES["date"]}),
    "parquet in a zip": zipped(
        a=arrow(parquet.write_table, {"timestamp": [1e3 * c.opens_at for c in CANDLES]})
    ),
}


@pytest.mark.parametrize("spelling", MORE_SPELLINGS)
def test_every_spelling_gives_the_same_candles(read, spelling):
    assert read(MORE_SPELLINGS[spelling]).candles[:] == CANDLES


@pytest.mark.parametrize("rest", [",0,412", ",{e}", ",-0.25"])
def test_what_follows_the_prices_is_not_always_a_volume(read, rest):
    assert read(lines("{s}," + OHLC + rest)).candles[:] == SILENT


@pytest.mark.parametrize("first", [0, 3 * 3600 + 1800, 23 * 3600 + 3000])
@pytest.mark.parametrize("layout", ["%H%M%S", "%H%M"])
def test_digits_that_lost_their_leading_zeros(read, first, layout):
    candles = moved(CANDLES, 1_705_190_400 + first)
    rows = ([f"{at(c):%Y%m%d}", int(f"{at(c):{layout}}"), *c[2:]] for c in candles)

    assert read(table("date,time," + NAMES.strip(), rows)).candles[:] == candles


CHOICES = [
    (lines("{s},1," + PRICES, "time,close," + NAMES), "--column close=", {"column": ("close=6",)}),
    (local(CANDLES, "Asia/Tokyo", heading="Local time," + NAMES), "--zone", {"zone": "utc+9"}),
    (local(CANDLES, "America/Chicago", "%F %R %Z"), "--zone", {"zone": "america/chicago"}),
    (zipped(a=lines(PLAIN, "", BITCOIN), b=lines(PLAIN)), "--zip-entry", {"zip_entry": "b"}),
    (
        lines("{s}," + PRICES, "time,open,high,low,market cap,volume\n"),
        "--column close=",
        {"column": ("close=market cap",)},
    ),
]


@pytest.mark.parametrize(("content", "flag", "choices"), CHOICES, ids=range(len(CHOICES)))
def test_a_real_choice_is_named_and_its_flag_settles_it(read, content, flag, choices):
    with pytest.raises(Refusal, match=flag):
        read(content)
    assert read(content, **choices).candles[:] == CANDLES


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"market_caps": PAIRS["market_caps"]}),
        lines("{s},3e11", "date,mcap\n"),
        lines("{s},7,3e11", "date,observed,mcap\n"),
    ],
)
def test_a_market_cap_alone_is_no_price(read, content):
    with pytest.raises(Refusal, match="but no price"):
        read(content)


def test_dates_and_decimals_that_no_row_settles_take_a_flag(read):
    text = "date;price\n01/02/2024;2.345\n02/02/2024;2.346"
    (first, _) = read(text, dates="day-first", decimal_mark=",").candles

    assert (f"{at(first):%F}", first.close) == ("2024-02-01", 2345)


AUTUMN, SPRING = 1_729_990_800, 1_711_846_800  # when Europe's clocks changed in 2024


@given(
    change=st.sampled_from([AUTUMN, SPRING]),
    step=st.sampled_from([300, 900, 3600]),
    before=st.integers(0, 17),
    order=st.sampled_from([list, lambda rows: rows[::-1], lambda rows: sorted(rows, key=clock)]),
)
def test_local_times_are_read_across_a_change_of_clocks(
    tmp_path_factory, change, step, before, order
):
    path = tmp_path_factory.getbasetemp() / "local.csv"
    candles = moved(CANDLES + CANDLES, change - (before + 12) * step, step)
    path.write_text(local(order(candles), "Europe/Athens"))

    assert read_price_file(path, Choices(zone="Europe/Athens")).candles[:] == candles


def clock(candle):
    return at(candle).astimezone(ZoneInfo("Europe/Athens")).replace(tzinfo=None)


def test_a_change_of_clocks_is_named_where_it_cannot_be_read(read):
    with pytest.raises(Refusal, match="change of clocks, give --zone"):
        read(local(moved(CANDLES, AUTUMN - 4500, 300), "Europe/Athens"))
    with pytest.raises(Refusal, match="the clocks of Europe/Athens skipped"):
        read(local(moved(CANDLES, SPRING + 6600), "UTC"), zone="Europe/Athens")


@given(
    seed=st.integers(0, 1000),
    step=st.sampled_from([60, 300, 3600, 86_400]),
    spread=st.sampled_from([(0, 3), (-2, 2), (0, 11), (4, 9)]),
    lost=st.sets(st.integers(1, 28), max_size=4),
    has_quote=st.booleans(),
)
def test_samples_off_the_grid_are_put_on_it(tmp_path_factory, seed, step, spread, lost, has_quote):
    path, dice = tmp_path_factory.getbasetemp() / "samples.json", random.Random(seed)
    candles = [c for n, c in enumerate(moved(FLAT, 1_705_190_400, step)) if n not in lost]
    samples = [[round(1000 * (c.opens_at + dice.uniform(*spread))), c.close] for c in candles]
    quote = [[1000 * (candles[-1].opens_at + step // 2), 1.5]]
    path.write_text(json.dumps({"prices": samples + quote * has_quote}))
    reading = read_price_file(path)

    assert reading.candles[:] == candles
    assert reading.missing == len(lost)
    assert reading.repairs[Repair.TRAILING_QUOTES_DROPPED] == has_quote


@pytest.mark.parametrize("late", [14, 50, 58])
@pytest.mark.parametrize("run", [range(10, 20), range(3, 30)])
def test_candles_that_resume_off_the_grid_after_a_halt(read, late, run):
    true = CANDLES[: run.start] + moved(CANDLES[run.start :], CANDLES[0].opens_at + 7200)
    written = [c._replace(opens_at=c.opens_at + late * (n in run)) for n, c in enumerate(true)]
    reading = read(lines("{s}," + PRICES, "", written))

    assert [c[2:] for c in reading.candles] == [c[2:] for c in true]
    assert all(c.opens_at % 60 == 0 for c in reading.candles)
    assert +reading.repairs == {Repair.TIMES_SNAPPED: len(run)}


@pytest.mark.parametrize("direction", [1, -1])
def test_each_repair_is_counted_in_the_report(tmp_path, direction):
    candles, last = list(CANDLES), CANDLES[-1]
    candles[5] = candles[5]._replace(open=candles[5].low - 0.05)
    unfinished = CANDLES[9]._replace(close=CANDLES[9].open, volume=0.1)
    quote = FLAT[-1]._replace(opens_at=last.opens_at + 15)
    rows = [*candles[:9], unfinished, *candles[9:], quote][::direction]
    (tmp_path / "a.csv").write_text(lines(PLAIN, HEADING.replace("close", "Last"), rows))
    report = check(tmp_path / "a.csv")

    candles[5] = candles[5]._replace(low=candles[5].open)
    assert read_price_file(tmp_path / "a.csv").candles[:] == candles
    assert {name for name, count in report["repairs"].items() if count == 1} == {
        "unfinished_replaced",
        "trailing_quotes_dropped",
        "ranges_widened",
    }
    assert (report["columns"]["close"], report["last_volume"]) == ("Last", last.volume)


def test_an_open_far_outside_its_range_is_still_refused(read):
    with pytest.raises(Refusal, match="line 32: no candle has open 9, high 6"):
        read(SPELLINGS["plain"] + f"{at(CANDLES[-1]) + timedelta(minutes=1)},9,6,4,5,1")


@pytest.mark.parametrize("name", ["feather", "parquet", "parquet in a zip"])
def test_a_damaged_or_oversized_binary_file_is_refused(read, monkeypatch, name):
    content, dice = MORE_SPELLINGS[name], random.Random(1)
    with pytest.raises(Refusal, match="cannot be unpacked"):
        read(content[:-30])
    for _ in range(30):
        damaged = bytearray(content)
        damaged[dice.randrange(8, len(content))] ^= 1 << dice.randrange(8)
        with suppress(Refusal):
            assert len(read(bytes(damaged)).candles) > 1

    monkeypatch.setattr(files.opening, "LARGEST_MEGABYTES", 1)
    parquet.write_table(pa.table({"time": pa.repeat(1, 200_000)}), bomb := io.BytesIO())
    with pytest.raises(Refusal, match="over 1 MB"):
        read(bomb.getvalue())


def test_a_world_keeps_the_flags_with_its_file(tmp_path):
    path = tmp_path / "what? 100% local.csv"
    path.write_text(local(CANDLES, "Asia/Tokyo"))
    flags = {"zone": "UTC+9", "column": ["close=close", "volume=none"]}

    assert open_prices(sources_named({"market": str(path), **flags}).market)[:] == SILENT
    assert sources_named({"market": str(path)}).market == str(path)
    with pytest.raises(Refusal, match=r"--zone .* needs --market FILE"):
        sources_named({"market": None, **flags})
