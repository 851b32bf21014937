import gzip
import json
import lzma
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from apps.common.errors import Refusal
from apps.market import files
from apps.market.files import read_price_file
from apps.market.files.numbers import parse_number
from apps.market.files.times import parse_time
from apps.market.sources import open_prices

CANDLES = open_prices("demo")[20_000:20_030]  # on 14 January, so no date is in doubt
HEADING = "time,open,high,low,close,volume\n"


def at(candle):
    return datetime.fromtimestamp(candle.opens_at, UTC)


def lines(layout, heading="", candles=CANDLES):
    rows = (
        layout.format(t=at(each), s=each.opens_at, e=each.closes_at, **each._asdict())
        for each in candles
    )
    return heading + "\n".join(rows) + "\n"


def german(text):
    return text.translate(str.maketrans(".,_", ",.."))


def fields(candle):
    return {name: getattr(candle, name) for name in ("open", "high", "low", "close", "volume")}


PLAIN = "{t:%Y-%m-%dT%H:%M:%SZ},{open},{high},{low},{close},{volume}"
PRICES = "{open},{high},{low},{close},{volume}"
SPELLINGS = {
    "plain": lines(PLAIN, HEADING),
    "no heading": lines(PLAIN),
    "newest first": lines(PLAIN, HEADING, CANDLES[::-1]),
    "title, blank rows and a footer": (
        "ETH prices, 2024\n\n" + lines(PLAIN + "\n,,,,,", HEADING.upper()) + "Total,,,,,9000\n"
    ),
    "two exports joined": lines(PLAIN, HEADING, CANDLES[:20]) + lines(PLAIN, HEADING, CANDLES[10:]),
    "tabs and CRLF": lines(PLAIN, HEADING).replace(",", "\t").replace("\n", "\r\n"),
    "german": german(
        lines(
            "{t:%d_%m_%Y %H:%M};{open:,.2f} €;{high:,.2f} €;{low:,.2f} €;{close:,.2f} €;{volume}",
            "sep=;\nDate;Open;High;Low;Close;Volume\n",
        )
    ),
    "american": lines(
        '{t:%m/%d/%Y %I:%M %p},"${close:,.2f}",{volume},"${open:,.2f}",{high},{low}',
        "Date,Close/Last,Volume,Open,High,Low\n",
    ),
    "month names": lines('"{t:%b %d, %Y %H:%M} UTC",' + PRICES, HEADING),
    "date and hour apart": lines("{t:%Y.%m.%d},{t:%H:%M}," + PRICES),
    "terminal export": lines(
        "{t:%Y%m%d},{t:%H:%M:%S}," + PRICES, "<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>\n"
    ),
    "numbered columns": lines("{s}," + PRICES, "0,1,2,3,4,5\n"),
    "grouped seconds": lines('"{s:,}",' + PRICES),
    "microseconds": lines("{s}000000," + PRICES + ",{e}000000,12"),
    "closing times only": lines("{e}," + PRICES, "close_time,o,h,l,c,v\n"),
    "row numbers first": lines("7,{s}," + PRICES, ",timestamp,open,high,low,close,volume\n"),
    "heading over three rows": lines(
        "{t},{close},{high},{low},{open},{volume}",
        "Price,Close,High,Low,Open,Volume\nTicker,ETH,ETH,ETH,ETH,ETH\nDatetime,,,,,\n",
    ),
    "close before open": lines("{s},{close},{high},{low},{open},{volume}"),
    "low first": lines("{s},{low},{high},{open},{close},{volume}"),
    "turnover first": lines("{s},91234567.5,{close},{high},{low},{open},{volume}"),
    "mean price before volume": lines("{s},{open},{high},{low},{close},{close},{volume}"),
    "zone in the heading": "Time (UTC+8),open,high,low,close,volume\n"
    + "".join(
        f"{at(each) + timedelta(hours=8):%Y-%m-%d %H:%M},{PRICES.format(**fields(each))}\n"
        for each in CANDLES
    ),
    "spreadsheet days": HEADING
    + "".join(
        f"{each.opens_at / 86400 + 25569:.5f},{PRICES.format(**fields(each))}\n" for each in CANDLES
    ),
    "json rows in an envelope": json.dumps(
        {
            "error": [],
            "result": {"ETH": [[c.opens_at, *map(str, c[2:])] for c in CANDLES], "last": 1},
        }
    ),
    "json objects": json.dumps([{"openTime": c.opens_at * 1000, **fields(c)} for c in CANDLES]),
    "json lines": "\n\n".join(json.dumps({"ts": c.opens_at, **fields(c)}) for c in CANDLES),
    "json nested quotes": json.dumps(
        {"quotes": [{"time_open": str(at(c)), "quote": {"USD": fields(c)}} for c in CANDLES]}
    ),
    "json columns": json.dumps(
        {"s": "ok", **{key: [c[i] for c in CANDLES] for i, key in enumerate("t_ohlcv") if i != 1}}
    ),
    "json keyed by time": json.dumps(
        {"meta": {"a": 1}, "series": {str(at(c)): fields(c) for c in CANDLES}}
    ),
    "json frame": json.dumps(
        {
            name: {f"{c.opens_at}000": fields(c)[name] for c in CANDLES}
            for name in fields(CANDLES[0])
        }
    ),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="prices.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_price_file(path)

    return read


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_candles(read, spelling):
    assert read(SPELLINGS[spelling]).candles[:] == CANDLES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read(("Clôture du marché\n" + SPELLINGS["plain"]).encode(encoding)).candles[:] == CANDLES


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("XZ", lzma)])
def test_packed_files(read, suffix, packer):
    packed = packer.compress(SPELLINGS["json objects"].encode())

    assert read(packed, f"prices.json.{suffix}").candles[:] == CANDLES
    with pytest.raises(Refusal, match="cannot be unpacked"):
        read(packed[:-20], f"prices.json.{suffix}")


def test_closes_alone_make_flat_candles(read):
    candles = read(
        lines("{t:%Y-%m-%d %H:%M:%S} UTC,{close},1", "snapped_at,price,market_cap\n")
    ).candles

    assert [each[2:] for each in candles] == [(each.close,) * 4 + (0,) for each in CANDLES]


def test_gaps_and_repeats_are_counted(read):
    empty_period = f"{at(CANDLES[5])},null,null,null,null,null\n"
    kept = [*CANDLES[:5], *CANDLES[6:10], *CANDLES[13:], CANDLES[0]]
    reading = read(lines(PLAIN, HEADING, kept) + empty_period)

    assert (len(reading.candles), reading.gaps, reading.missing, reading.repeats) == (26, 2, 4, 1)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (f"{at(CANDLES[1])},5,6,4,5,1", "lines 3 and 32 give different candles for 2024-01-14"),
        ("2024-02-01,5,4,6,5,1", "line 32: no candle has open 5, high 4, low 6, close 5"),
        ("2024-02-01,5,6,4,7,1", "line 32: no candle has"),
        ("2024-02-01,0,0,0,0,1", "line 32: no candle has"),
        ("2024-02-01,5,6,4,5,-1", "line 32: no candle has .* volume -1"),
        ("2024-02-01,5,6,4,abc,1", "line 32: the close, 'abc', is not a number"),
        ("2024-02-01,5,inf,4,5,1", "line 32: the high"),
        ("2024-02-01,5,6", "line 32: the low, '', is not a number"),
        ("2024-02-31,5,6,4,5,1", "line 32: '2024-02-31' is not a time"),
        ("2024-02-01 10:00 CST,5,6,4,5,1", "line 32: .* is not a time"),
        ("soon,5,6,4,5,1", "line 32: 'soon' is not a time"),
        (",5,6,4,5,1", "line 32: '' is not a time"),
        (f"{CANDLES[3].opens_at + 20},5,6,4,5,1", "line 32 opens 20 s after line 5"),
    ],
)
def test_a_bad_row_is_reported_by_its_line(read, row, message):
    with pytest.raises(Refusal, match=f"prices.csv: {message}"):
        read(SPELLINGS["plain"] + row)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (HEADING + "2024-13-45,5,6,4,5,1", "line 2: '2024-13-45' is not a time"),
        ("n/a,5,6,4,5,1", "line 1: 'n/a' is not a time"),
        ("2024-01-01,n/a,6,4,5,1", "line 1: the open, 'n/a', is not a number"),
    ],
)
def test_a_bad_first_row_is_no_title_and_shifts_no_column(read, start, message):
    with pytest.raises(Refusal, match=message):
        read(lines(PLAIN, start + "\n"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no candles"),
        (HEADING, "holds no candles"),
        (HEADING + "2024-01-01,5,6,4,5,1", "two candles or more"),
        (HEADING + "01/02/2024,5,6,4,5,1\n01/03/2024,5,6,4,5,1", "day or the month first"),
        ("date;price\n2024-01-01;2.345\n2024-01-02;2.346", "may be 2.345 or 2345"),
        (HEADING + "1.7E+12,5,6,4,5,1\n1.7E+12,5,6,4,6,1", "Unix time with all its digits"),
        ("time,open,close\n2024-01-01,5,6\n2024-01-02,6,7", "no column is headed high"),
        ("2024-01-01,5,6\n2024-01-02,6,7", "add the heading"),
        ('{"message": "rate limited"}', "no list of candles"),
        ("[[1704067200, 5, 6,\n", "line 2 is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * 50 + "]" * 50, "nested over 12 deep"),
        (gzip.compress(SPELLINGS["plain"].encode(), mtime=0), "not text"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files.opening, "LARGEST_MEGABYTES", 1)
    with pytest.raises(Refusal, match="over 1 MB"):
        read(gzip.compress(b"0" * (2 << 20)), "prices.csv.gz")


@given(st.integers(1, 10**11), st.sampled_from(["", ",", " ", "'", "\u202f"]))
def test_numbers_survive_any_grouping(cents, grouping):
    written = f"{cents / 100:,.2f}".replace(",", grouping)

    assert parse_number(written, ".") == parse_number(german(written), ",") == cents / 100


@given(
    st.integers(1_000_000_000 // 60, 2_000_000_000 // 60),
    st.sampled_from(["%Y-%m-%d %H:%M", "%d/%m/%Y %H:%M:%S", "%d %B %Y %I:%M %p", "%Y%m%d%H%M"]),
)
def test_times_survive_any_spelling(minutes, layout):
    written = datetime.fromtimestamp(60 * minutes, UTC).strftime(layout)

    assert parse_time(written, day_first=True) == 60 * minutes


@given(st.text('0123456789.,;:-/ \n"[]{}aeT', max_size=200))
def test_noise_is_refused_or_read_and_never_crashes(tmp_path_factory, noise):
    path = tmp_path_factory.getbasetemp() / "noise.csv"
    for text in (noise, SPELLINGS["no heading"] + noise):
        path.write_text(text)
        try:
            assert len(read_price_file(path).candles) >= 2
        except Refusal as refusal:
            assert "\n" not in str(refusal)  # noqa: PT017


def check(path, *flags):
    output = StringIO()
    call_command("market", "check", str(path), *flags, "--json", stdout=output)
    return json.loads(output.getvalue())


def test_real_exports(shared):
    folder = shared / "market" / "exports"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        del expected["source"]
        assert check(folder / name).items() >= expected.items(), name


def test_awkward_exports(shared):
    folder = shared / "market" / "awkward"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        flags = ["--zone", "Europe/Athens"] if "Athens" in expected.get("note", "") else []
        figures = {
            key: value for key, value in expected.items() if key not in ("note", "also_right")
        }
        assert check(folder / name, *flags).items() >= figures.items(), name


def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv: No such file"):
        check(tmp_path / "absent.csv")
