import pytest

from apps.common.errors import Refusal
from apps.golems import replay
from apps.golems.models import Golem
from apps.market import clock, history, live
from apps.market.models import PriceFeed, WorldClock
from apps.market.sources import open_prices
from apps.world import due_ticks, world_step
from tests.fixtures.exchange import Exchange, serving
from tests.fixtures.golems import begin_world, hatch

pytestmark = pytest.mark.django_db


@pytest.fixture
def exchange(wall, settings, monkeypatch):
    monkeypatch.setattr(clock, "PAST_SECONDS", 20 * 3600)  # four pages, and past Kraken's memory
    exchange = Exchange(wall.unix)
    with serving(exchange) as settings.EXCHANGE_URL:
        yield exchange


def recorded(after, until):
    prices = open_prices("demo")
    first = prices[0].opens_at
    return prices[(after - first) // 60 : (until - first) // 60]


def everything():
    return history.between(0, 2**40)


def run(wall, seconds):
    for _ in range(seconds // 10):
        wall.pass_time(10)
        world_step.advance()


def test_pages_through_history_and_leaves_out_the_unfinished_candle(exchange, wall):
    live.start()

    assert clock.now() == wall.unix() - 20
    assert everything() == recorded(clock.now() - clock.PAST_SECONDS, clock.now())
    assert exchange.candle_requests == 5


def test_takes_what_kraken_still_remembers(exchange, settings):
    settings.EXCHANGE = "kraken"
    live.start()

    assert everything() == recorded(clock.now() - 719 * 60, clock.now())


def test_pages_past_a_closure_longer_than_a_page(exchange, wall):
    exchange.closed_between = range(wall.unix() - 15 * 3600, wall.unix() - 3 * 3600)
    live.start()

    assert len(everything()) == 8 * 60
    assert clock.now() == wall.unix() - 20


def test_asks_once_a_candle(exchange, wall):
    live.start()
    exchange.candle_requests = 0
    run(wall, 300)

    assert exchange.candle_requests == 5
    assert clock.now() == wall.unix() - 20


@pytest.mark.parametrize(
    ("failure", "waits"),
    [
        ((503, b"<html>Down for maintenance</html>"), [10, 20, 40, 80, 160, 300]),
        ((429, {"message": "Public rate limit exceeded"}), [60, 120, 240, 300, 300, 300]),
    ],
)
def test_backs_off_while_the_exchange_fails(exchange, wall, failure, waits):
    live.start()
    exchange.failure = failure
    wall.pass_time(60)
    found = []
    for _ in waits:
        live.poll_if_due()
        found.append((PriceFeed.objects.get().next_poll_at - wall.moment).total_seconds())
        wall.pass_time(found[-1])

    assert found == waits
    assert clock.read().waiting_for == WorldClock.Wait.FEED_STALE


def test_an_outage_is_slept_through_and_costs_nothing(exchange, wall):
    live.start()
    golem = hatch()
    run(wall, 600)
    before = Golem.objects.get().vitals
    assert before.tick >= 4

    wall.pass_time(10 * 3600)
    run(wall, 300)

    after = Golem.objects.get().vitals
    assert after.tick > before.tick
    assert after.at - before.at > 10 * 3600
    assert after.age_seconds - before.age_seconds < 900
    assert before.balance - after.balance < 200_000  # ten hours' rent alone is 500,000
    assert everything() == recorded(everything()[0].opens_at, clock.now())
    stored, again = replay.digests(golem.pk)
    assert stored == again


@pytest.mark.parametrize("name", ["coinbaseexchange", "kraken"])
def test_late_candles_are_all_lived_and_none_is_partial(
    exchange, wall, settings, name, monkeypatch
):
    # ccxt spaces its requests by the real clock, and here a minute takes no time.
    monkeypatch.setattr("ccxt.Exchange.throttle", lambda *_: None)
    settings.EXCHANGE = name
    live.start()
    began = clock.now()
    for exchange.lag in (0, 30, 90, 200, 420, 420, 420, 45, 0):
        run(wall, 60)
        assert clock.read().waiting_for == ""

    assert clock.now() == wall.unix() - 20
    assert history.livable(began, clock.now()) == recorded(began, clock.now())


def test_a_feed_that_answers_with_nothing_new_is_an_outage(exchange, wall):
    live.start()
    frozen = wall.unix()
    exchange.now = lambda: frozen
    for _ in range(20):
        wall.pass_time(60)
        live.poll_if_due()

    assert clock.read().waiting_for == WorldClock.Wait.FEED_STALE


@pytest.mark.parametrize("comes", [True, False])
def test_a_missing_minute_is_waited_for_but_not_for_ever(exchange, wall, comes):
    live.start()
    began = clock.now()
    exchange.closed_between = range(began, began + 60)
    run(wall, 120)
    assert clock.now() == began

    if comes:
        exchange.closed_between = range(0)
    run(wall, 120)
    assert history.livable(began, 2**40) == recorded(began + (0 if comes else 60), began + 240)


@pytest.mark.parametrize("symbol", ["BTC/USD", "ETH/BTC", "ETH/EUR", "ETHFI/USD"])
def test_only_eth_in_dollars_is_followed_even_by_a_live_world(exchange, settings, symbol):
    settings.EXCHANGE_SYMBOL = "eth/usd"
    live.start()
    settings.EXCHANGE_SYMBOL = symbol
    with pytest.raises(Refusal, match=f"BARDO_EXCHANGE_SYMBOL is '{symbol}', and must be ETH"):
        live.start()


def test_a_pause_is_slept_through(exchange, wall):
    live.start()
    hatch()
    clock.pause()
    run(wall, 600)
    assert (clock.now(), Golem.objects.get().vitals.tick) == (wall.unix() - 20, 0)

    clock.resume()
    run(wall, 60)
    assert Golem.objects.get().vitals.age_seconds == 60


def test_each_heart_waits_for_its_own_second_and_lag_is_counted_from_it(exchange, wall):
    live.start()
    golem = hatch(heartbeat={"base_interval_seconds": 30})
    wall.pass_time(due_ticks.live_due_time(golem.pk, clock.now() + 60) - wall.unix() - 1)
    world_step.advance()
    assert (Golem.objects.get().vitals.tick, due_ticks.lag_seconds()) == (0, 0)

    wall.pass_time(4)
    live.poll_if_due()
    assert due_ticks.lag_seconds() == 3
    world_step.advance()
    assert (Golem.objects.get().vitals.tick, due_ticks.lag_seconds()) == (1, 0)


def test_a_home_moves_on_from_replay_and_never_back(exchange, wall):
    began = begin_world().now
    wall.pass_time(400 * 86_400)
    live.start()

    assert clock.read().is_live
    assert history.livable(began, clock.now() - live.STALE_SECONDS - 60) == []
    WorldClock.objects.update(now=open_prices("demo")[-1].closes_at + 60)
    with pytest.raises(Refusal, match="time never runs backwards"):
        begin_world()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"EXCHANGE": "nowhere"}, "not the id of an exchange"),
        ({"EXCHANGE_SYMBOL": "ETH/XYZ"}, "ETH/XYZ"),
    ],
)
def test_a_wrong_setting_is_named(exchange, settings, change, message):
    for name, value in change.items():
        setattr(settings, name, value)
    with pytest.raises(Refusal, match=message):
        live.start()


@pytest.mark.parametrize("failure", [(500, b""), (200, b"<html>Sign in to this network</html>")])
def test_a_world_does_not_begin_without_its_feed(exchange, failure):
    exchange.failure = failure
    with pytest.raises(Refusal, match="coinbaseexchange gave no prices"):
        live.start()
    assert not WorldClock.objects.exists()
