"""What an owner has seen of a Golem's pages, and what is new to them."""

from datetime import timedelta
from typing import Literal, NamedTuple

from django.db.models import Max
from django.utils import timezone

from apps.checkin.glimpses import Glimpse
from apps.checkin.models import Bookmark
from apps.checkin.sections import SECTIONS
from apps.events.models import GolemEvent
from apps.golems.models import Golem

# A page that has been off the screen for longer than this begins a new visit.
VISIT_GAP = timedelta(minutes=2)
# An open page refreshes itself every second or so, and most refreshes should write nothing.
_BETWEEN_WRITES = timedelta(seconds=20)

Arrival = Literal["open", "back", "refresh"]


class Visit(NamedTuple):
    """What lies after `left`, up to `returned`, happened while they were away from this page."""

    left: Glimpse
    returned: Glimpse
    is_first: bool


def note(golem: Golem, section: str, head: int, arrival: Arrival) -> Visit:
    """The owner has this section before them, with the log as far as `head`."""
    now, here = timezone.now(), Glimpse.of(golem, head)
    mark = Bookmark.objects.filter(golem=golem, section=section).first()
    if mark is None:
        left, returned = Glimpse(at=golem.born_at), here
    # Going Back must find the page as it was left, however long the detour.
    elif now - mark.seen_at > VISIT_GAP and arrival != "back":
        left, returned = Glimpse(**mark.seen), here
    else:
        left = Glimpse(**mark.left)
        returned = here if arrival == "open" else Glimpse(**mark.returned)
    if mark is None or arrival != "refresh" or _is_stale(mark, head):
        _save(golem, section, left, returned, here)
    return Visit(left, returned, is_first=not left.sequence)


def unread(golem: Golem) -> set[str]:
    """The sections that hold something which the owner has not seen there."""
    read = dict(Bookmark.objects.filter(golem=golem).values_list("section", "read_through"))
    oldest = min(read.get(section, 0) for section in SECTIONS)
    events = GolemEvent.objects.filter(golem_id=golem.pk, routine=False, sequence__gt=oldest)
    newest = dict(events.values_list("type").annotate(Max("sequence")))
    return {
        section
        for section, types in SECTIONS.items()
        if any(newest.get(name, 0) > read.get(section, 0) for name in types)
    }


def _is_stale(mark: Bookmark, head: int) -> bool:
    if timezone.now() - mark.seen_at > _BETWEEN_WRITES:
        return True
    return GolemEvent.objects.filter(
        golem_id=mark.golem_id,
        routine=False,
        sequence__gt=mark.read_through,
        sequence__lte=head,
        type__in=SECTIONS[mark.section],
    ).exists()


def _save(golem: Golem, section: str, left: Glimpse, returned: Glimpse, seen: Glimpse) -> None:
    glimpses = {"left": left, "returned": returned, "seen": seen}
    mark = Bookmark(
        golem=golem,
        section=section,
        read_through=seen.sequence,
        seen_at=timezone.now(),
        **{name: glimpse.model_dump(mode="json") for name, glimpse in glimpses.items()},
    )
    Bookmark.objects.bulk_create(
        [mark],
        update_conflicts=True,
        unique_fields=["golem", "section"],
        update_fields=["read_through", "seen_at", *glimpses],
    )
