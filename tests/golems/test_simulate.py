import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.golems.mind import Config
from apps.golems.simulation import Simulation
from apps.market.recorded import recorded_prices, recorded_yields
from tests.golems.mind.lives import SPRING, real, when

DAY_OF = ("--born", "2024-04-08", "--until", "2024-04-08T12:00")


def run(*arguments):
    call_command("simulate", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def lives(*arguments):
    return json.loads(run(*arguments, "--json"))["lives"]


def test_a_life_cut_short_is_reported_alive():
    report = json.loads(run(*DAY_OF, "--json"))
    [life] = report["lives"]
    assert report["seconds"] > 0
    assert (life["born"], life["cause"], life["arc"]) == ("2024-04-08T00:00:00Z", None, None)
    assert life["days"] == pytest.approx(0.5, abs=0.003)
    assert life["ticks"] > 300
    assert life["dreams"] >= 1
    assert 0.7 < life["coverage"] < 1
    assert "alive" in run(*DAY_OF)


def test_each_life_takes_the_next_seed():
    first, second = lives(*DAY_OF, "--seed", 4, "--lives", 2)
    assert lives(*DAY_OF, "--seed", 5) == [second]
    assert first["digest"] != second["digest"]


def test_seeds_pick_births_and_heirs_follow_deaths(tmp_path):
    (config := tmp_path / "golem.toml").write_text(
        "mortality.stochastic.hayflick_days = 1", "utf-8-sig"
    )
    line = lives("--config", config, "--lives", 2, "--generations", 2)
    assert [(life["seed"], life["generation"], life["cause"]) for life in line] == [
        (seed, generation, "stochastic") for seed in (1, 2) for generation in (0, 1)
    ]
    assert line[0]["born"] < line[1]["born"]
    assert line[0]["born"][:10] != line[2]["born"][:10]


@pytest.mark.parametrize(
    ("generations", "until", "earliest", "latest"),
    [
        (1, None, "2025-06-09", "2025-12-07"),
        (5, None, "2025-06-09", "2025-08-03"),
        (1, "2024-09-01", "2024-01-04", "2024-07-19"),
        (1, "2025-05-01", "2024-01-04", "2024-11-18"),
    ],
)
def test_births_are_picked_where_most_is_on_record(generations, until, earliest, latest):
    until = until and when(f"{until}T00:00")
    simulation = Simulation(
        recorded_prices(), Config(), generations, None, until, recorded_yields()
    )
    births = [simulation.birth(seed).born_at for seed in range(200)]

    assert when(f"{earliest}T00:00") <= min(births) < when(f"{earliest}T00:00") + 10 * 86_400
    assert when(f"{latest}T00:00") - 10 * 86_400 < max(births) <= when(f"{latest}T00:00")


def test_no_life_is_carried_over_the_gap_in_the_recorded_prices():
    [life] = lives("--born", "2024-12-31T18:00", "--until", "2025-04-02")

    assert life["cause"] is None
    assert life["days"] == pytest.approx(0.25, abs=0.003)


def test_a_price_file_gives_the_same_life_as_the_same_recorded_prices(tmp_path):
    rows = [f"{c.opens_at},{c.open},{c.high},{c.low},{c.close},{c.volume}" for c in real(SPRING, 1)]
    (file := tmp_path / "prices.csv").write_text(
        "\n".join(["time,open,high,low,close,volume", *rows])
    )
    hours = (f"{SPRING + hour * 3_600},4.5,6" for hour in range(-3, 24))
    (rates := tmp_path / "rates.csv").write_text(
        "\n".join(["time,supply_apr_pct,borrow_apr_pct", *hours])
    )
    [life] = lives("--market", file, "--rates", rates, *DAY_OF)
    assert [life] == lives("--rates", rates, *DAY_OF)
    assert life["interest"] > 0 == lives("--market", file, *DAY_OF)[0]["interest"]

    (short := tmp_path / "short.csv").write_text(
        "\n".join(["time,open,high,low,close,volume", *rows[:20]])
    )
    assert all(life["ticks"] for life in lives("--market", short, "--lives", 5, "--generations", 2))
    assert lives("--market", short, "--born", "2024-04-05")[0]["ticks"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--born", "2019-01-01"), "the prices run from 2024-01-01"),
        (("--born", "2025-01-01"), "no Golem can be born"),
        (("--until", "2023-06-01"), "nothing can be lived"),
        (("--born", "2024-05-01", "--until", "2024-04-01"), "not after the birth"),
        (("--born", "soon"), "'soon' is not a time"),
        (("--lives", "0"), "from 1 to 10000"),
        (("--config", "absent.toml"), "absent.toml: No such file"),
    ],
)
def test_bad_arguments_are_refused_by_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"fundng = 30", "Did you mean funding"), ("funding = 30".encode("utf-16"), "saved as UTF-8")],
)
def test_a_bad_settings_file_is_named(tmp_path, content, cause):
    (config := tmp_path / "golem.toml").write_bytes(content)
    with pytest.raises(CommandError, match=rf"golem\.toml: .*{cause}"):
        run("--config", config)
