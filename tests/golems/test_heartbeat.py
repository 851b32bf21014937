import pytest

from apps.common.errors import Refusal
from apps.events.models import GolemEvent
from apps.golems import audit, heartbeat, inbox, intents, mind, outcomes, replay
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.letters import Minted
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, InboxLetter, LedgerLine, Mind
from apps.market import clock
from apps.market.models import ClosedCandle
from tests.fixtures.golems import begin_world, hatch, live_due_ticks, live_for, person, retire


@pytest.fixture
def golem(db):
    begin_world()
    return hatch(owner=person())


def ticks_logged():
    return list(GolemEvent.objects.filter(type="heartbeat.tick").values_list("tick", flat=True))


@pytest.mark.both_stacks
def test_a_tick_never_counts_twice(golem, monkeypatch):
    clock.step()
    real_fields = outcomes.mind_fields

    def let_a_rival_commit_first(state):
        monkeypatch.setattr(outcomes, "mind_fields", real_fields)
        assert live_due_ticks(golem.pk) > 0
        return real_fields(state)

    monkeypatch.setattr(outcomes, "mind_fields", let_a_rival_commit_first)

    assert live_due_ticks(golem.pk) == 0
    assert sorted(ticks_logged()) == list(range(1, Golem.objects.get().vitals.tick + 1))


@pytest.mark.both_stacks
def test_a_crash_while_committing_leaves_nothing_half_done(golem, monkeypatch):
    clock.step()
    inbox.post(golem.pk, letters.Feed(amount=DOLLAR))
    with monkeypatch.context() as broken:
        broken.setattr(heartbeat, "_mark_read", lambda *_: 1 / 0)
        assert heartbeat.beat_together([golem.pk], until=clock.now()) == 0
    assert "ZeroDivisionError" in Mind.objects.get().trouble
    assert (ticks_logged(), Mind.objects.get().version) == ([], 0)

    live_due_ticks(golem.pk)

    assert GolemEvent.objects.filter(type="owner.fed").count() == 1
    assert list(audit.problems()) == []


def test_a_stored_life_replays_from_its_inbox(golem):
    for letter in (
        letters.Feed(amount=7 * DOLLAR),
        letters.Steer(choice="dream"),
        letters.Reconfigure(config=mind.Config(strategy={"risk": "aggressive"})),
        letters.Pause(),
        letters.Press(title="Noon"),
    ):
        live_for(6)
        inbox.post(golem.pk, letter)
    retire(golem)

    stored, again = replay.digests(golem.pk)
    assert stored == again
    assert list(audit.problems()) == list(audit.replay_problems()) == []

    InboxLetter.objects.filter(kind="feed").delete()
    assert len(list(audit.replay_problems())) == 1


def test_a_replay_on_other_prices_is_caught(golem):
    live_for(2)
    ClosedCandle.objects.filter(closes_at__gt=golem.born_at + 600).update(close=2500, high=2500)

    assert len(list(audit.replay_problems())) == 1


def test_the_audit_finds_a_lost_ledger_line(golem):
    live_for(3)
    LedgerLine.objects.filter(target="rent").first().delete()

    assert [problem.split()[3] for problem in audit.problems()] == ["purse", "rent"]


@pytest.mark.both_stacks
def test_an_intent_is_settled_once(golem):
    intent = golem.intents.get()
    letter = Minted(key=intent.key, token_id=1)

    assert [intents.settle(intent, letter), intents.settle(intent, letter)] == [True, False]
    assert golem.inbox.count() == 1
    assert intent.payload["rack"] == golem.rack


def test_people_cannot_flood_an_inbox_or_write_to_the_dead(golem):
    for _ in range(inbox.MOST_UNREAD):
        inbox.post_from_person(golem, letters.Pause())
    with pytest.raises(Refusal, match="Wait for a heartbeat"):
        inbox.post_from_person(golem, letters.Pause())
    retire(golem)
    with pytest.raises(Refusal, match="has died"):
        inbox.post_from_person(golem, letters.Pause())
