"""Pool rows and rates in a replayed world: storing them, its past, and which venues are open."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from apps.golems import mind, replay
from apps.market import clock, history, past, recorded, venues
from apps.market.candles import iso
from apps.market.models import ClosedCandle, WorldClock
from apps.market.recorded import recorded_prices, recorded_yields
from apps.market.sources import Sources, sources_named
from apps.market.yields import FRESH_SECONDS, PoolRow, RateRow, rows_between, spans_on_record
from tests.fixtures.golems import hatch, live_due_ticks

pytestmark = pytest.mark.django_db
HOUR, DAY = 3600, 86_400


def when(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.fixture(autouse=True)
def short_past(monkeypatch):
    monkeypatch.setattr(clock, "PAST_SECONDS", 6 * HOUR)


def world_at(text, market="demo"):
    """With an hour of candles and no rows, as the last release left it."""
    now = when(text)
    history.record(recorded_prices().between(now - HOUR, now))
    WorldClock.objects.create(id=1, now=now, market=market, paced_at=timezone.now())
    return now


def pool_rows(rows):
    return [row for row in rows if isinstance(row, PoolRow)]


def save(path, heading, rows):
    path.write_text("\n".join([heading, *(",".join(map(str, row)) for row in rows)]))
    return str(path)


def price_file(folder, after, until):
    rows = ((each.opens_at, *each[2:]) for each in recorded_prices().between(after, until))
    return save(folder / "prices.csv", "time,open,high,low,close,volume", rows)


def pool_file(folder, rows):
    return save(folder / "pool.csv", "time,price,liquidity,fee_growth_eth,fee_growth_usd", rows)


def test_a_row_is_stored_with_the_first_candle_that_closes_on_it():
    clock.start_replay("demo", None)
    opens_at = history.span().starts_at
    for _ in range(40):
        clock.step(211)
        known = rows_between(recorded_yields(), opens_at, history.latest().closes_at)
        assert history.yields_between(0, 2**40) == known
    assert len(pool_rows(known)) == 9


def test_a_mind_is_given_the_same_rows_when_it_is_replayed(monkeypatch):
    given, born, live = [], mind.born, mind.live

    def watched_born(birth, candles, yields):
        given.append(list(yields))
        return born(birth, candles, yields)

    def watched_live(state, candles, letters, yields):
        given[-1] += [row for row in yields if row not in given[-1]]
        return live(state, candles, letters, yields)

    monkeypatch.setattr(mind, "born", watched_born)
    monkeypatch.setattr(mind, "live", watched_live)
    now = clock.start_replay("demo", None).now
    # Born after a row's time, and before the candle that brings it has closed.
    row = pool_rows(rows_between(recorded_yields(), now, now + 2 * HOUR))[0]
    clock.step(row.at - now)
    golem = hatch()
    at_birth = list(given[0])
    for _ in range(3):
        clock.step(HOUR)
        live_due_ticks(golem.pk)
    clock.step(HOUR)
    monkeypatch.setattr(mind, "live", live)
    stored, replayed = replay.digests(golem.pk)

    assert len(at_birth) == 12
    assert row not in at_birth
    assert given[1] == at_birth
    assert len(given[0]) >= 17
    assert stored == replayed


@pytest.mark.parametrize("moved", [0, 7])
def test_a_changed_pool_file_rewrites_nothing_and_its_other_start_is_not_earned(tmp_path, moved):
    now = clock.start_replay("demo", None).now
    before = history.yields_between(0, now)
    true = pool_rows(rows_between(recorded_yields(), 0, now + DAY))
    other = [(row.at + moved, *row[1:3], row[3] + 1, row[4] + 2000) for row in true]
    clock.start_replay("demo", None, pool=pool_file(tmp_path, other))
    for _ in range(3):
        clock.step(HOUR)

    assert history.yields_between(0, now) == before
    stored = pool_rows(history.yields_between(0, 2**40))
    last, first_new = len(pool_rows(before)), len(stored) - 3
    unseen = true[last + 1].fee_growth_usd - true[last].fee_growth_usd if moved else 0
    assert first_new == last
    assert stored[-1].fee_growth_usd == pytest.approx(true[last + 3].fee_growth_usd - unseen)
    assert max(row.fee_growth_usd for row in pool_rows(past.read().yields)) < 1


def test_a_world_keeps_its_files_until_the_market_is_named_again(tmp_path):
    first = sources_named({"market": None, "pool": "p.csv", "zone": "Asia/Tokyo"})
    second = sources_named({"market": None, "rates": str(tmp_path / "r.csv")}, first)

    assert first.pool.endswith("/p.csv?zone=Asia%2FTokyo")
    assert second == ("demo", first.pool, str(tmp_path / "r.csv"))
    assert sources_named({"market": None}, second) == second
    assert sources_named({"market": "demo"}, second) == Sources()


def test_a_new_world_has_the_record_as_its_past_without_storing_it():
    clock.start_replay("demo", None)
    clock.step(HOUR + 30)
    now = history.latest().closes_at
    whole, lately = past.read(), past.read(now - 2 * DAY, now + DAY)

    assert ClosedCandle.objects.count() == 7 * 60
    assert past.spans() == [(when("2024-01-01"), when("2025-01-01")), (when("2025-04-01"), now)]
    assert whole.candles.spans(0) == past.spans()
    assert tuple(whole.yields) == rows_between(recorded_yields(), 0, now)
    assert lately.candles[:] == recorded_prices().between(now - 2 * DAY, now)[:]
    assert lately.candles.columns().closes_at[-1] == now


def test_a_world_on_a_price_file_has_only_its_own_past_and_no_venue(tmp_path):
    start = when("2025-07-01")
    now = clock.start_replay(price_file(tmp_path, start, start + 10 * HOUR), None).now

    assert past.spans() == [(start, now)]
    assert (len(past.read().candles), past.read().yields) == (60, ())
    assert [venue.why_closed for venue in venues.status()] == [
        "These prices came with no record of a pool.",
        "These prices came with no record of a lending rate.",
    ]
    assert venues.credits(clock.read()) == []


def test_an_old_home_lends_through_2024_and_crosses_the_gap():
    now = world_at("2024-12-31T22:00")
    clock.start_replay("demo", None)
    clock.step(HOUR)
    pool, lending = venues.status()

    assert pool.why_closed == "The record of the pool begins on 6 Jun 2025."
    assert (lending.is_open, lending.credit) == (True, "Aave v3 on Ethereum")
    assert lending.row == rows_between(recorded_yields(), now, now + HOUR)[-1]

    clock.step(HOUR)
    clock.step(HOUR)
    assert iso(clock.now()) == "2025-04-01T01:00:00Z"
    assert venues.status().lending.row.at == clock.now()
    assert past.spans() == [
        (when("2024-01-01"), when("2025-01-01")),
        (when("2025-04-01"), clock.now()),
    ]


def test_a_venue_is_closed_in_a_gap_in_its_record_and_after_its_end():
    rows = pool_rows(recorded_yields())
    last = max(rows_between(rows, 0, when("2025-11-04")), key=lambda row: gap_after(rows, row))
    world_at(iso(last.at - last.at % 60)[:-1])
    clock.step(FRESH_SECONDS)
    assert venues.status().pool.row == last
    clock.step(60)
    assert "has had no row since" in venues.status().pool.why_closed

    history.record(recorded_prices()[-1:])
    assert venues.status().lending.why_closed.endswith("lending rate ended on 20 Jan 2026.")
    assert spans_on_record(recorded_yields()) == [recorded.POOL_SPAN, recorded.RATES_SPAN]
    assert isinstance(history.last_rate(2**40), RateRow)


def gap_after(rows, row):
    return rows_between(rows, row.at, row.at + DAY)[0].at - row.at
