"""Clades: who belongs to which, and what siblings pass each other when they meet."""

from math import ceil

from django.db.models import Count, Q

from apps.golems import inbox
from apps.golems.mind.protocol.letters import Contagion, Mood, Sibling
from apps.golems.mind.protocol.terms import HOUR, Pad
from apps.golems.models import Golem
from apps.world import beliefs, bloodstains, lethe, loans, log_reader
from apps.world.beliefs import SharedBelief
from apps.world.models import Clade, House, Member

SYNC_SECONDS = 6 * HOUR
MOST_RESIDENTS = 5
READERS_SHARE = 0.8
MOST_A_SYNC = 6  # for each reader: a Golem can keep only so many claims under test
_LEAST_CONFIDENCE = {"insight": 0.6, "heuristic": 0.7, "warning": 0.0}


def enrol(golem: Golem, now: int) -> None:
    if golem.owner_id:
        clade, _ = Clade.objects.get_or_create(owner_id=golem.owner_id)
    else:
        clade = Clade.objects.filter(members=golem.parent_id or 0).first() or _for_a_new_resident()
    Member.objects.create(golem=golem, clade=clade)
    Clade.objects.filter(pk=clade.pk, meets_at=None).update(meets_at=now + SYNC_SECONDS)


def _for_a_new_resident() -> Clade:
    """Clades fill one by one, to sizes that will come out even with all Residents alive."""
    wanted = House.objects.values_list("residents", flat=True).first() or MOST_RESIDENTS
    planned = ceil(wanted / MOST_RESIDENTS)
    # A dead Resident with no heir yet keeps its place, since the next Resident born is that heir.
    size = Count("members", filter=Q(members__golem__heir=None))
    clades = list(Clade.objects.filter(owner=None).annotate(size=size).order_by("size", "pk"))
    if clades:
        most = wanted // planned if len(clades) < planned else MOST_RESIDENTS
        if clades[0].size < most:
            return clades[0]
    return Clade.objects.create()


def sync(clade: Clade, now: int) -> None:
    """One sync, in the caller's transaction: letters, loans and cursors commit together."""
    living = clade.members.filter(golem__died_at=None).select_related("golem__mind")
    members = list(living.defer("golem__rack", "golem__mind__state").order_by("pk"))
    feelings = {member.golem: log_reader.catch_up(member, now) for member in members}
    held = {golem: beliefs.held_by(golem) for golem in feelings}
    for golem, its_beliefs in held.items():
        lethe.publish(golem, its_beliefs, now)
    on_offer = lethe.open_to(clade, now)
    for reader, its_beliefs in held.items():
        known = loans.topics_sent_to(reader) | {belief.topic for belief in its_beliefs}
        _teach(reader, held, known, now)
        lethe.draw(reader, on_offer, {subject for _, subject in known}, now)
        _spread_moods(reader, feelings)
    bloodstains.dispatch(members, now)
    clade.meets_at = now + SYNC_SECONDS if members else None
    clade.save(update_fields=["meets_at"])


def _is_worth_sharing(belief: SharedBelief) -> bool:
    """Its own, or proved again by it. What came from a sibling has gone round already."""
    entry = belief.entry
    if entry.rule:
        return False  # its owner chooses which Golems are taught it
    earned = belief.is_own or (entry.origin.kind != "clade" and entry.verdict == "validated")
    return earned and belief.confidence >= _LEAST_CONFIDENCE.get(entry.type, 2)


def _teach(
    reader: Golem, held: dict[Golem, list[SharedBelief]], known: set[tuple[str, str]], now: int
) -> None:
    """Warnings first, and then the most trusted. What is sent is added to `known`."""
    offers = [(golem, each) for golem in held for each in held[golem] if _is_worth_sharing(each)]
    offers.sort(key=lambda offer: (offer[1].entry.type != "warning", -offer[1].confidence))
    lessons: dict[Golem, list[loans.Parcel]] = {}
    room = MOST_A_SYNC
    for author, belief in offers:
        if room and belief.topic not in known:
            room -= 1
            known.add(belief.topic)
            lore = belief.as_lore(READERS_SHARE, source_id=belief.entry.id, author_id=author.pk)
            parcel = loans.Parcel(lore, belief.subject, belief.entry.title)
            lessons.setdefault(author, []).append(parcel)
    for author, parcels in lessons.items():
        loans.send(reader, "clade", parcels, now, _as_sibling(author))


def _spread_moods(reader: Golem, feelings: dict[Golem, list[Pad]]) -> None:
    moods = tuple(
        Mood(sibling=_as_sibling(golem), pad=pad)
        for golem, pads in feelings.items()
        if golem != reader
        for pad in pads
    )
    if moods:
        inbox.post(reader.pk, Contagion(moods=moods))


def _as_sibling(golem: Golem) -> Sibling:
    return Sibling(golem_id=golem.pk, name=golem.name, hue=golem.hue)
