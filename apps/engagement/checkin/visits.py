"""What an owner has seen of a Golem's pages, and what is new to them."""

from datetime import timedelta
from typing import Literal, NamedTuple

from django.db.models import Max
from django.utils import timezone

from apps.engagement.checkin.sections import SECTIONS
from apps.engagement.checkin.visit_snapshots import VisitSnapshot
from apps.engagement.models import Bookmark
from apps.events.models import GolemEvent
from apps.golems.models import Golem

# A page that has been off the screen for longer than this begins a new visit.
VISIT_GAP = timedelta(minutes=2)
# An open page refreshes itself every second or so, and most refreshes should write nothing.
_BETWEEN_WRITES = timedelta(seconds=20)

Arrival = Literal["open", "back", "refresh"]


class PageVisit(NamedTuple):
    """What lies after `left`, up to `returned`, happened while they were away from this page."""

    left: VisitSnapshot
    returned: VisitSnapshot
    is_first: bool


def note(golem: Golem, section: str, head: int, arrival: Arrival) -> PageVisit:
    """The owner has this section before them, with the log as far as `head`."""
    now, here = timezone.now(), VisitSnapshot.of(golem, head)
    mark = Bookmark.objects.filter(golem=golem, section=section).first()
    if mark is None:
        left, returned = VisitSnapshot(at=golem.born_at), here
    # Going Back must find the page as it was left, however long the detour.
    elif now - mark.seen_at > VISIT_GAP and arrival != "back":
        left, returned = VisitSnapshot(**mark.seen), here
    else:
        left = VisitSnapshot(**mark.left)
        # The Hearth's summary of an absence must not grow while its reader moves about.
        moves_on = arrival == "open" and section != "hearth"
        returned = here if moves_on else VisitSnapshot(**mark.returned)
    if mark is None or arrival != "refresh" or _is_stale(mark, here):
        _save(golem, section, left, returned, here)
    return PageVisit(left, returned, is_first=not left.sequence)


def unread(golem: Golem) -> set[str]:
    """The sections that hold something which the owner has not seen there."""
    marks = golem.bookmarks.values_list("section", "read_through", "seen__markings", "seen__at")
    read = {section: through for section, through, _, _ in marks}
    markings = next((count or 0 for section, _, count, _ in marks if section == "spectre"), 0)
    talked_at = next((at for section, _, _, at in marks if section == "talk"), 0)
    oldest = min(read.get(section, 0) for section in SECTIONS)
    events = GolemEvent.objects.after(golem.pk, oldest).filter(routine=False).order_by()
    newest = dict(events.values_list("type").annotate(Max("sequence")))
    with_news = {
        section
        for section, types in SECTIONS.items()
        if any(newest.get(name, 0) > read.get(section, 0) for name in types)
    }
    if "talk" in with_news and not golem.exchanges.filter(letter__read_at__gt=talked_at).exists():
        with_news.remove("talk")  # it was fed or steered from another page
    return with_news | {"spectre"} if golem.mark_count > markings else with_news


def note_review(golem: Golem, week: int) -> bool:
    """The owner has this week's review before them. False if they have had it, or a later one."""
    hearth = golem.bookmarks.filter(section="hearth", week_reviewed__lt=week)
    return bool(hearth.update(week_reviewed=week))


def _is_stale(mark: Bookmark, here: VisitSnapshot) -> bool:
    if timezone.now() - mark.seen_at > _BETWEEN_WRITES or here.markings != mark.seen.get(
        "markings"
    ):
        return True
    events = GolemEvent.objects.after(mark.golem_id, mark.read_through, through=here.sequence)
    return events.filter(routine=False, type__in=SECTIONS[mark.section]).exists()


def _save(
    golem: Golem, section: str, left: VisitSnapshot, returned: VisitSnapshot, seen: VisitSnapshot
) -> None:
    snapshots = {"left": left, "returned": returned, "seen": seen}
    mark = Bookmark(
        golem=golem,
        section=section,
        read_through=seen.sequence,
        seen_at=timezone.now(),
        **{name: snapshot.model_dump(mode="json") for name, snapshot in snapshots.items()},
    )
    Bookmark.objects.bulk_create(
        [mark],
        update_conflicts=True,
        unique_fields=["golem", "section"],
        update_fields=["read_through", "seen_at", *snapshots],
    )
