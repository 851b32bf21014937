"""Several workers on the same rows at the same moment. Each thread has its own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Barrier, Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from apps.common import cursors, locks
from apps.common.errors import Refusal
from apps.engagement.metrics import anonymous_ids, occasions
from apps.engagement.models import Occasion
from apps.events import audit as events_audit
from apps.events import log
from apps.events.models import GolemEvent
from apps.golems import audit, hatching, heartbeat, inbox
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.events.life import Slept
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem
from apps.market import clock
from apps.nfts import minting
from apps.nfts.models import Token
from apps.world import knowledge_sharing, residents, skipping, world_step
from apps.world.models import Member, Skip
from tests.fixtures.golems import begin_world, hatch, person
from tests.fixtures.world import fail_intents

pytestmark = [pytest.mark.both_stacks, pytest.mark.django_db(transaction=True)]
postgresql_only = pytest.mark.skipif(
    connection.vendor == "sqlite", reason="its one writer commits in order"
)


def in_thread(pool, work):
    def run():
        with closing(connection):
            return work()

    return pool.submit(run)


@contextmanager
def committed_late(slow, overtaken_by):
    """The slow Golem's due ticks commit after the block, and an event with a higher id before."""
    written, may_commit = Event(), Event()

    def beat_slowly():
        with transaction.atomic():
            heartbeat.beat_together([slow.pk], until=clock.now())
            written.set()
            may_commit.wait()

    with ThreadPoolExecutor() as pool:
        in_thread(pool, beat_slowly)
        try:
            assert written.wait(60)
            with transaction.atomic():
                log.append(overtaken_by.pk, [log.NewEvent(0, clock.now(), Slept(seconds=1))])
            yield
        finally:
            may_commit.set()


def at_once(*jobs):
    start = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        futures = [in_thread(pool, lambda job=job: (start.wait(), job())[1]) for job in jobs]
    return [future.result() for future in futures]


def test_a_lock_has_one_holder_at_a_time():
    def tries(name):
        with locks.attempt(name) as is_ours:
            return is_ours

    with locks.attempt("one") as is_ours:
        assert is_ours
        assert at_once(lambda: tries("one"), lambda: tries("other")) == [False, True]
    assert at_once(lambda: tries("one")) == [True]


def test_rival_batches_count_each_tick_and_letter_once():
    begin_world()
    ids = [hatch().pk for _ in range(4)]
    for golem_id in ids:
        inbox.post(golem_id, letters.Feed(amount=DOLLAR))
    clock.step(1200)
    batches = ids, ids[::-1], ids[1:]

    counted = at_once(
        *(lambda ids=ids: heartbeat.beat_together(ids, until=clock.now()) for ids in batches)
    )

    lived = sum(golem.vitals.tick for golem in Golem.objects.all())
    assert sum(counted) == GolemEvent.objects.filter(type="heartbeat.tick").count() == lived > 0
    assert GolemEvent.objects.filter(type="owner.fed").count() == 4
    assert [*audit.problems(), *events_audit.problems()] == []


def test_time_does_not_move_while_another_worker_lives_the_step(monkeypatch):
    monkeypatch.setattr(world_step, "LONGEST_RUN_SECONDS", 0)
    began = begin_world().now
    hatch()
    fail_intents()
    real_beat = heartbeat.beat_together

    def let_a_rival_turn_first(ids, until):
        monkeypatch.setattr(heartbeat, "beat_together", real_beat)
        at_once(world_step.advance, world_step.advance)
        return real_beat(ids, until=until)

    monkeypatch.setattr(heartbeat, "beat_together", let_a_rival_turn_first)
    world_step.advance()

    assert clock.now() == began + 3600


def test_rivals_hatch_enrol_and_capture_each_resident_once():
    begin_world()
    residents.set_count(2)
    at_once(*[residents.top_up] * 4)
    at_once(*[knowledge_sharing.run_due] * 3)
    intents = list(Golem.objects.first().intents.all()) * 3
    at_once(*(lambda intent=intent: minting.capture(intent) for intent in intents))

    assert (Golem.objects.count(), Member.objects.count(), Token.objects.count()) == (2, 2, 1)


def test_an_owner_cannot_race_past_the_limit(monkeypatch):
    monkeypatch.setattr(hatching, "MOST_LIVING", 1)
    begin_world()
    owner = person()

    def hatches():
        try:
            return bool(hatch(owner=owner))
        except Refusal:
            return False

    assert sorted(at_once(hatches, hatches, hatches)) == [False, False, True]


@postgresql_only
def test_an_event_that_commits_late_is_not_passed_over(monkeypatch):
    monkeypatch.setattr(cursors, "PATIENCE_SECONDS", 0)
    begin_world()
    slow, quick = hatch(owner=person()), hatch()
    occasions.sweep()
    inbox.post(slow.pk, letters.Feed(amount=DOLLAR))
    keyed = {
        "owner_key": anonymous_ids.owner_key(slow.owner_id),
        "golem_key": anonymous_ids.golem_key(slow.pk),
    }
    Occasion.objects.create(**keyed, kind=Occasion.Kind.DECLINE, came_at=timezone.now())

    clock.step(300)
    with committed_late(slow, overtaken_by=quick):
        occasions.sweep()
    occasions.sweep()

    assert Occasion.objects.get().answered_at


@postgresql_only
def test_a_skip_stops_at_an_event_that_commits_late(monkeypatch):
    monkeypatch.setattr(cursors, "PATIENCE_SECONDS", 0)
    begin_world()
    slow, quick = hatch(), hatch()
    skipping.begin(person(), Skip.Goal.DEATH)
    inbox.post(slow.pk, letters.Retire())

    clock.step(300)
    with committed_late(slow, overtaken_by=quick):
        assert skipping.advance() is None
    skipping.advance()

    skip = Skip.objects.get()
    assert (skip.outcome, skip.found.golem_id) == (Skip.Outcome.FOUND, slow.pk)
