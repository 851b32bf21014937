from apps.achievements import log_reader
from apps.achievements.models import Tally
from apps.engagement.models import LogCursor, Subscription
from apps.events import audit, log
from apps.events.models import GolemEvent
from apps.golems import audit as golems_audit
from apps.golems.mind.protocol.terms import HOUR
from apps.market import clock
from apps.operations import event_retention
from apps.world import knowledge_sharing
from apps.world.models import Member
from tests.fixtures.golems import begin_world, hatch, live_for, person


def test_old_ticks_are_thinned_behind_every_reader(db, settings, monkeypatch):
    monkeypatch.setattr(event_retention, "ROUTINE_EVENTS_LAST_SECONDS", HOUR)
    settings.SMTP_URL = "smtp://127.0.0.1"
    begin_world()
    golem = hatch(owner=person())
    knowledge_sharing.run_due()
    live_for(4)
    log_reader.sweep()
    story, head = GolemEvent.objects.filter(routine=False).count(), log.head(golem.pk).last_sequence
    Subscription.objects.create(user=golem.owner).channels.create(kind="email")
    LogCursor.objects.create(id=1, event_id=0)
    ids = dict(GolemEvent.objects.values_list("sequence", "pk"))
    readers = [
        lambda through: Member.objects.update(read_through=through),
        lambda through: Tally.objects.update(read_through=through),
        lambda through: Subscription.objects.update(logs_read={golem.pk: through}),
        lambda through: LogCursor.objects.update(event_id=ids[through]),
    ]

    for place, laggard in enumerate(readers, 1):
        for read in readers:
            read(10 * place if read is laggard else head)
        event_retention.sweep()
        assert 10 * (place - 1) < log.head(golem.pk).thinned_through <= 10 * place

    laggard(head)
    event_retention.sweep()
    assert GolemEvent.objects.filter(routine=True).earliest("at").at >= clock.now() - HOUR
    assert GolemEvent.objects.filter(routine=False).count() == story
    assert list(audit.problems()) == []


def test_a_tick_that_a_mark_keeps_is_no_gap_to_the_audit_and_hides_none(db):
    begin_world()
    golem = hatch(owner=person())
    live_for(4)
    log_reader.sweep()
    log.thin(golem.pk, before=clock.now() - HOUR)
    first, second, third = GolemEvent.objects.filter(type="heartbeat.tick").order_by("tick")[:3]
    assert first.tick == 1 < second.tick - 1
    assert list(golems_audit.problems()) == []

    third.delete()
    (problem,) = golems_audit.problems()
    assert f"its log has lost 1 of ticks {second.tick} to" in problem

    log.append(golem.pk, [log.NewEvent(first.tick, first.at, first.payload)])
    assert f"Golem {golem.pk}: tick 1 is doubled in its log" in golems_audit.problems()
