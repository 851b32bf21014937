"""What must be true of any life, checked on one that runs from birth to death on real prices."""

import re
from collections import Counter
from hashlib import sha256
from itertools import pairwise
from typing import get_args

import pytest

from apps.golems import mind
from apps.golems.mind.protocol import legacy
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import EMOTIONS, HOUR, REGIMES, EntryType
from tests.golems.mind.lives import planted_life, whole_life


@pytest.fixture(scope="module")
def life():
    return whole_life()


def test_the_books_balance_and_close(life):
    life.assert_books_balance()
    balances = mind.ledger_balances(life.state)
    assert not {"purse", "reserve", "position"} & set(balances)
    assert balances["rent"] == life.state.age * RENT_PER_HOUR // HOUR
    pictures = sum(mint.occasion in ("dream", "death") for mint in life.mints)
    assert balances["art"] == 30_000 + pictures * 50_000
    assert balances["owner"] == life.testament.returned - life.birth.funding
    for trade in life.paper_trades:
        paid = Counter()
        for posting in life.postings:
            paid[posting.target] += posting.amount * (posting.trade_id == trade.id)
            paid[posting.source] -= posting.amount * (posting.trade_id == trade.id)
        assert trade.pnl == paid["purse"]
        for cost in ("fees", "slippage", "gas"):
            assert getattr(trade, cost) == paid[cost] > 0


def test_thinking_is_paid_for_by_tier_and_gated_by_surprise(life):
    ticks = life.events("heartbeat.tick")
    tiers = Counter(tick.tier for tick in ticks)
    assert 0.7 < tiers[0] / len(ticks) < 0.95
    assert tiers[1] > tiers[2] > 0
    assert all(tick.surprise >= tick.tier * tick.threshold - 0.002 for tick in ticks)
    last_words = 50_000
    assert life.vitals.costs["thinking"] == tiers[1] * 2_000 + tiers[2] * 50_000 + last_words


def test_each_tick_is_small_and_resolves_five_to_fifteen_predictions(life):
    for tick in life.events("heartbeat.tick"):
        assert 5 <= len(tick.marks.replace(".", "")) <= 15
        assert len(tick.model_dump_json()) < 450


def test_the_pace_follows_the_regime_and_the_phase(life):
    ticks = life.events("heartbeat.tick")
    assert {tick.regime for tick in ticks} == set(REGIMES)
    paces = {
        (tick.regime == "calm", tick.phase in ("thriving", "stable"), tick.next_in)
        for tick in ticks
    }
    assert paces == {(False, True, 60), (True, True, 120), (False, False, 120), (True, False, 240)}


def test_a_band_that_it_announced_is_the_one_that_is_marked(life):
    for before, after in pairwise(life.events("heartbeat.tick")):
        low, high = before.band
        if min(abs(after.price - low), abs(after.price - high)) > 0.01:
            assert after.marks[1] == str(int(low < after.price < high))
    assert life.vitals.coverage == pytest.approx(0.85, abs=0.01)


def test_it_feels_every_emotion_and_fills_every_shelf(life):
    assert {event.emotion for event in life.events("daimon.emotional_shift")} == set(EMOTIONS)
    assert {entry.type for entry in life.records("entry")} == set(get_args(EntryType))


def test_every_trade_traces_to_a_dream_or_an_episode(life):
    entries = life.rows["entry"]
    assert life.records("trade")[0].shadow
    assert life.paper_trades
    for trade in life.records("trade"):
        heuristic = entries[trade.heuristic_id]
        idea = entries[heuristic.parent_id]
        assert heuristic.type == "heuristic"
        assert life.rows[idea.origin.kind][idea.origin.id].at <= trade.at <= trade.closed_at


def test_every_link_between_records_leads_somewhere(life):
    rows = life.rows
    for entry in life.records("entry"):
        assert set(entry.episode_ids) <= set(rows["episode"])
        assert entry.origin.kind == "token" or entry.origin.id in rows[entry.origin.kind]
    for dream in life.records("dream"):
        assert rows["entry"][dream.journal_id].text == dream.journal
        assert all(rows["entry"][key].type == "causal_link" for key in dream.edge_ids)
        assert all(rows["hypothesis"][key].dream_id == dream.id for key in dream.hypothesis_ids)
    assert all(list(of_a_kind) == list(range(1, len(of_a_kind) + 1)) for of_a_kind in rows.values())


def test_dreams_come_every_four_to_eight_hours_and_buy_nothing(life):
    dreams = life.records("dream")
    waits = [later.at - earlier.at for earlier, later in pairwise(dreams)]
    assert 4 * HOUR <= min(waits) < max(waits) <= 8 * HOUR
    assert not any(
        dream.at < trade.at <= dream.ended_at for dream in dreams for trade in life.paper_trades
    )


def test_only_later_hours_decide_a_hypothesis(life):
    # Real prices may bear out no guess in a whole life.
    guesses = [(each, g) for each in (life, planted_life()) for g in each.records("hypothesis")]
    decided = [(story, guess) for story, guess in guesses if guess.status != "staged"]
    assert {"validated", "refuted"} <= {guess.status for _, guess in decided}
    for story, guess in decided:
        assert guess.decided_at - guess.at >= (guess.hits + guess.misses) * (HOUR - 300)
        if guess.status == "validated":
            assert guess.hits >= guess.misses + 13
            assert story.rows["entry"][guess.entry_id].origin.id == guess.dream_id


def test_the_curator_runs_every_fifty_ticks_and_reports_truly(life):
    cycles = {
        o.tick: e
        for o in life.outcomes[:-1]
        for e in o.events
        if e.type == "grimoire.curator_cycle"
    }
    assert list(cycles) == list(range(50, life.state.tick, 50))
    reports = life.events("grimoire.curator_cycle")
    for status in ("burned", "merged"):
        reported = sorted(key for report in reports for key in getattr(report, status))
        assert (
            reported
            == [entry.id for entry in life.records("entry") if entry.status == status]
            != []
        )
    assert all(
        any(getattr(report, deed) for report in reports)
        for deed in ("saved", "promoted", "demoted")
    )
    edges = [entry for entry in life.records("entry") if entry.type == "causal_link"]
    assert any(edge.status == "active" and edge.validated > 5 for edge in edges)
    assert any(edge.status == "burned" and edge.contradicted for edge in edges)


def test_the_playbook_and_the_charts_keep_their_history(life):
    assert all(revision.changes for revision in life.records("playbook"))
    assert len({revision.lines for revision in life.records("playbook")}) > 10
    hours = life.records("hour")
    assert len(hours) in (life.state.age // HOUR + 1, life.state.age // HOUR + 2)
    assert hours[-1].hold_return == pytest.approx(hours[-1].price / hours[0].price - 1, abs=1e-6)
    assert sum(day.predictions for day in life.records("day")) <= life.vitals.counts.predictions


def test_every_sentence_is_whole(life):
    texts = {event.sentence() for event in life.events()} | {life.testament.last_words}
    texts |= {row.text for kind in ("entry", "episode", "hypothesis") for row in life.records(kind)}
    for text in texts:
        assert re.fullmatch(r"[A-Z“\d].*[.?!]”?", text, re.DOTALL)
        assert not re.search(r"None|[{}_]|  | [.,]|\.\.", text)


def test_a_public_sentence_uses_public_fields_alone(life):
    for event in {event.type: event for event in life.events() if event.public}.values():
        stripped = type(event).model_construct(
            **{name: getattr(event, name) for name in event.public}
        )
        assert stripped.sentence() == event.sentence() == event.sentence_for(owner=False)


def test_waking_tells_its_owner_what_it_guessed(life):
    woke = next(event for event in life.events("dream.complete") if event.hypotheses)
    staged = next(e for e in life.events("dream.hypothesis") if e.cycle_id == woke.cycle_id)
    assert woke.guess.startswith("when ")
    assert woke.guess in staged.text
    assert woke.sentence_for(owner=True) == f"Woke from a dream with a guess: {woke.guess}."
    stored_before = type(woke)(**woke.model_dump(exclude={"guess", "insight", "edge"}))
    assert "one guess to test" in stored_before.sentence_for(owner=True)


def test_it_mints_its_birth_its_milestones_and_its_death(life):
    keys = [mint.key for mint in life.mints]
    assert (keys[0], keys[-1]) == ("birth", "death")
    assert {"a_thousand_guesses", "first_blood"} <= set(keys)
    assert len(set(keys)) == len(keys)
    win = next(
        trade for trade in sorted(life.paper_trades, key=lambda t: t.closed_at) if trade.pnl > 0
    )
    first_blood = life.mints[keys.index("first_blood")]
    assert first_blood.at == win.closed_at
    assert "trading.swap_executed" in [
        timed.event.type
        for timed in first_blood.moment.recent_events
        if timed.relative_time_seconds >= -1
    ]
    assert life.mints[-1].moment.recent_events[-1].event.type == "vitality.death_initiated"


def test_the_testament_is_checksummed_and_the_dead_do_not_tick(life):
    testament = legacy.Testament.model_validate_json(life.testament.model_dump_json())
    unsigned = testament.model_copy(update={"checksum": ""})
    assert testament.checksum == sha256(unsigned.model_dump_json().encode()).hexdigest()
    assert life.rows["trade"][testament.worst_trade_id].pnl == min(
        trade.pnl for trade in life.paper_trades
    )
    assert len(testament.vivid_episode_ids) == 20
    assert not list(mind.live(life.state, life.candles))
