import pytest

from apps.common.errors import Refusal
from apps.market import clock, history
from apps.market.candles import iso
from apps.market.models import WorldClock

pytestmark = pytest.mark.django_db
START = 1_704_067_200


def price_file(folder, minutes, length=60):
    path = folder / "prices.csv"
    path.write_text("".join(f"{START + length * m},10,12,9,11,5\n" for m in minutes))
    return str(path)


def test_a_world_opens_with_a_past_and_sees_no_future():
    world = clock.start_replay("demo", 60)

    assert iso(world.now) == "2025-06-09T01:00:00Z"
    assert history.span() == (world.now - clock.PAST_SECONDS, world.now)
    assert history.latest().closes_at == world.now


def test_speed_turns_real_seconds_into_world_seconds(wall):
    began = clock.start_replay("demo", 7).now
    for _ in range(100):
        wall.pass_time(0.1)
        clock.step()

    assert clock.now() - began in (69, 70)


def test_time_spent_down_is_not_made_up(wall):
    began = clock.start_replay("demo", 60).now
    wall.pass_time(3600)
    clock.start_replay("demo", 60)
    wall.pass_time(1)
    while clock.step():
        pass

    assert clock.now() - began == 60


@pytest.mark.parametrize(
    ("reason", "waited", "made_up"), [("chain", 9, 9), ("chain", 500, 300), ("nobody_lives", 9, 2)]
)
def test_a_wait_for_the_chain_is_made_up_a_little_at_a_time(wall, reason, waited, made_up):
    began = clock.start_replay("demo", 60).now
    clock.wait(reason)
    wall.pass_time(waited)
    clock.step()
    assert clock.now() - began == 60 * min(made_up, clock.MOST_REAL_SECONDS_A_STEP)
    while clock.step():
        pass

    assert clock.now() - began == 60 * made_up


def test_a_step_at_full_speed_is_an_hour():
    began = clock.start_replay("demo", None).now
    clock.step()

    assert clock.now() == began + 3600
    assert len(history.between(began, clock.now())) == 60


def test_it_leaps_a_gap_and_waits_when_the_prices_run_out(tmp_path):
    clock.start_replay(price_file(tmp_path, [*range(10), *range(5000, 5010)]), None)
    steps = sum(clock.step() for _ in range(10))

    assert steps <= 2
    assert clock.now() == START + 5010 * 60
    assert clock.read().waiting_for == WorldClock.Wait.PRICES_ENDED


def test_coarse_candles_cannot_be_lived_on(tmp_path):
    with pytest.raises(Refusal, match="last 15 minutes"):
        clock.start_replay(price_file(tmp_path, range(50), length=900), 60)
