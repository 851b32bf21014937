import csv
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.market.candles import iso
from tests.trials.markets import recorded

RULE = ("--bar", "30m", "--buy", "RSI < 35", "--sell", "rsi > 55")


@pytest.fixture
def run(tmp_path):
    rows = [f"{iso(c.opens_at)},{','.join(map(str, c[2:]))}" for c in recorded(5)]
    (path := tmp_path / "prices.csv").write_text(
        "\n".join(["time,open,high,low,close,volume", *rows])
    )

    def run(*args):
        call_command("backtest", "--market", str(path), *args, stdout=(out := StringIO()))
        return out.getvalue()

    return run


def test_json_text_and_csv_tell_the_same_trades(run, tmp_path):
    report = json.loads(run(*RULE, "--json", "--csv", str(tmp_path / "trades.csv")))
    rows = list(csv.DictReader((tmp_path / "trades.csv").read_text().splitlines()))
    assert len(rows) == len(report["trades"]) > 1
    for row, trade in zip(rows, report["trades"], strict=True):
        assert {key: row[key] for key in trade} == {key: str(each) for key, each in trade.items()}
        assert trade["entry_time"].endswith((":00:00Z", ":30:00Z"))
    text = run(*RULE)
    assert f"{report['total_return']:+.1%}" in text
    assert report["luck"]["sentence"] in text


def test_it_sweeps_the_numbers_that_it_lists(run):
    assert " 2  buy: the 35 in rsi(14) < 35" in run(*RULE, "--numbers")
    flags = ("--sweep", "1=7:21:3", "--sweep", "2=30:40:2")
    report = json.loads(run(*RULE, *flags, "--json"))
    assert [cell["values"] for cell in report["cells"]] == [
        [n, m] for n in (7, 14, 21) for m in (30, 40)
    ]
    assert "The best of 6 tries" in run(*RULE, *flags)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (("--buy", "rsii < 30"), "--buy, at character 1: .* Did you mean rsi"),
        ((), "must say when to buy"),
        (("--buy", "sag", "--bar", "7m"), "--bar: '7m' is not a bar length"),
        ((*RULE, "--sweep", "7:21"), "write it as 2=20:40"),
        ((*RULE, "--since", "2030-01-01"), "no prices between"),
    ],
)
def test_a_refusal_names_its_cause(run, flags, says):
    with pytest.raises(CommandError, match=says):
        run(*flags)
