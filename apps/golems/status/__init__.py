"""What a Golem is doing now, why, and whether it needs its owner. For the owner's eyes only."""

from apps.golems.mind.protocol.terms import Shape
from apps.golems.models import Golem
from apps.golems.status.activities import Activity, activity_of, money_of
from apps.golems.status.needs import Need, needs_of, unread_requests
from apps.golems.status.pronouns import FIRST_PERSON, THIRD_PERSON
from apps.market.models import WorldClock

__all__ = ["Activity", "Need", "Status", "status_of"]


class Status(Shape):
    """Each text is one or more whole sentences. Lengths of time are in world time."""

    activity: Activity
    doing: str
    why: str
    until: int | None  # when a halt ends or it dies, in Unix seconds
    money: str  # where its money is. Empty once it has died.
    needs: tuple[Need, ...]  # the most pressing first
    verdict: str  # its needs in words, or that it has none
    unread: str  # what its owner has asked that it has yet to read, if anything


def status_of(golem: Golem, world: WorldClock, *, first_person: bool = False) -> Status:
    pronouns = FIRST_PERSON if first_person else THIRD_PERSON
    now, needs = activity_of(golem, world, pronouns), needs_of(golem, pronouns)
    all_clear = f"{pronouns.It} {pronouns.needs} nothing from you now."
    return Status(
        **now._asdict(),
        money=money_of(golem.vitals, pronouns) if golem.is_alive else "",
        needs=needs,
        verdict=" ".join(need.text for need in needs) or all_clear,
        unread=unread_requests(golem, pronouns) if golem.is_alive else "",
    )
