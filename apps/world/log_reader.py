"""Reading a Golem's log from its cursor, for all that concerns other Golems."""

from django.db.models import F

from apps.events import log
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events import kin
from apps.golems.mind.protocol.events.learning import BloodstainFired
from apps.golems.mind.protocol.terms import Pad
from apps.world import credit, lethe, loans
from apps.world.models import Member, Stain

_READ = (kin.LoreTaken, kin.BorrowedJudged, kin.BorrowedUsed, kin.Stirred, BloodstainFired)


def catch_up(member: Member, now: int) -> list[Pad]:
    """In the caller's transaction. Returns the strong feelings that it has had meanwhile."""
    golem, through = member.golem, log.head(member.golem_id).last_sequence
    unread = GolemEvent.objects.after(golem.pk, member.read_through, through=through)
    feelings = []
    for row in unread.of(*_READ):
        match event := row.payload:
            case kin.LoreTaken():
                loans.note_taken(golem.pk, event)
            case kin.BorrowedJudged():
                _note_verdict(member, event, now)
            case kin.BorrowedUsed():
                credit.give(golem, event, now)
            case kin.Stirred():
                feelings.append(event.pad)
            case BloodstainFired():
                Stain.objects.filter(pk=event.stain_golem_id).update(fired=F("fired") + 1)
    member.read_through = through
    member.save(update_fields=["read_through"])
    return feelings


def _note_verdict(member: Member, event: kin.BorrowedJudged, now: int) -> None:
    loans.note_verdict(member.golem_id, event)
    if event.channel == "lethe":
        lethe.recount(event.source_id)
    if event.validated:
        credit.give(member.golem, event, now)
