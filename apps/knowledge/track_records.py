"""All that is told of an entry before it is paid for. Pages get these, and never the entry."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.cues import VENUE_HOURS
from apps.golems.mind.protocol.taught import deeds_of
from apps.golems.mind.protocol.terms import Shape
from apps.knowledge.models import Listing, Payment
from apps.world import library
from apps.world.lessons import Lesson
from apps.world.models import Loan

KINDS = {
    "insight": "An Insight",
    "heuristic": "A Heuristic",
    "warning": "A Warning",
    "causal_link": "A causal link",
}

_DEEDS = {"buy": "buy", "open_range": "open a range", "lend": "lend"}


class TrackRecord(Shape):
    type: str
    about: str
    author: str | None  # None, as is the next, for a hidden Golem
    author_id: int | None
    generation: int
    confidence: float
    tests: int  # its author's
    right: int
    validated_by: int  # Golems of the seller's
    contradicted_by: int
    sales: int = 0
    buyers_validated: int = 0  # Golems of the buyers'
    buyers_contradicted: int = 0

    @property
    def headline(self) -> str:
        return f"{KINDS[self.type]} about {self.about}"

    @property
    def share_right(self) -> float:
        return self.right / self.tests if self.tests else 0

    @property
    def arrives_at(self) -> float:
        return round(library.OUTSIDERS_SHARE * self.confidence, 2)


class ListingCard(NamedTuple):
    id: int
    price: int
    note: str
    record: TrackRecord


def cards(listings: Iterable[Listing]) -> list[ListingCard]:
    """Select `entry__author` with the listings."""
    listings = list(listings)
    volumes = library.volumes_of(listing.entry for listing in listings)
    sold = list(Payment.objects.paid().filter(listing__in=listings).values_list("entry", "listing"))
    sales = Counter(listing_id for _, listing_id in sold)
    copies = {entry_id: listing_id for entry_id, listing_id in sold if entry_id}
    equips = Loan.objects.filter(channel="library", source_id__in=copies)
    verdicts = Counter(
        (copies[entry_id], result) for entry_id, result in equips.values_list("source_id", "result")
    )
    return [
        ListingCard(
            each.pk,
            each.price,
            each.note,
            record_of(
                volumes[each.entry_id],
                sales=sales[each.pk],
                buyers_validated=verdicts[each.pk, Loan.Result.VALIDATED],
                buyers_contradicted=verdicts[each.pk, Loan.Result.CONTRADICTED],
            ),
        )
        for each in listings
    ]


def card(listing: Listing) -> ListingCard:
    return cards([listing])[0]


def record_of(volume: library.Volume, **trade: int) -> TrackRecord:
    row = volume.row
    author = None if row.author is None or row.author.hidden else row.author
    return TrackRecord(
        type=row.type,
        about=_about(row.lesson),
        author=author.name if author else None,
        author_id=author.pk if author else None,
        generation=row.entry.generation,
        confidence=row.confidence,
        tests=row.entry.tests,
        right=row.entry.validated,
        validated_by=len(volume.proved_by),
        contradicted_by=volume.failures,
        **trade,
    )


def _about(lesson: Lesson) -> str:
    if lesson.rule:
        return f"when to {words.listed([_DEEDS[deed] for deed in deeds_of(lesson.rule)])}"
    if lesson.type == "heuristic" or lesson.claim is None:
        return "when to buy"
    if lesson.claim.effect in VENUE_HOURS:
        return "ranges" if lesson.claim.effect.startswith("range") else "the lending rate"
    is_of_direction = lesson.claim.effect in ("rise", "fall")
    return "which way the price goes" if is_of_direction else "how far the price swings"
