"""Lethe, the anonymous commons. Nothing in its ranking asks who wrote a claim."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, sqrt
from random import Random

from django.db.models import F, Min, Q, QuerySet

from apps.golems.mind.protocol.cues import entry_title
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.models import Golem
from apps.world import loans
from apps.world.beliefs import SharedBelief
from apps.world.models import Clade, LetheEntry, Loan, Offering

LEAST_CONFIDENCE = 0.6
OBSERVATION_BUCKETS = (3, 10, 30)
DELAY_SECONDS = (HOUR, 6 * HOUR)
READERS_SHARE = 0.5
LEAST_VOTES_TO_TRUST, MOST_VOTES_TO_TRUST = 3, 5
_Z = 1.96


def ranked(now: int) -> QuerySet[LetheEntry]:
    """Best first. Of those that nobody has validated, the untested come before the contradicted."""
    surfaced = LetheEntry.objects.filter(surfaces_at__lte=now)
    is_trusted = Q(validations__gte=votes_to_trust()) & Q(validations__gt=F("contradictions"))
    ranked = surfaced.order_by("-quality", "contradictions", "-surfaces_at", "pk")
    return ranked.annotate(is_trusted=is_trusted)


def votes_to_trust() -> int:
    """Half of the living clades, within bounds, so that a small world can trust an entry too."""
    clades = Clade.objects.exclude(meets_at=None)[: 2 * MOST_VOTES_TO_TRUST].count()
    return max(LEAST_VOTES_TO_TRUST, ceil(clades / 2))


def wilson_lower_bound(validations: int, contradictions: int) -> float:
    if not validations:
        return 0.0
    votes = validations + contradictions
    margin = _Z * sqrt(validations * contradictions / votes + _Z**2 / 4)
    return (validations + _Z**2 / 2 - margin) / (votes + _Z**2)


def publish(author: Golem, beliefs: Iterable[SharedBelief], now: int) -> None:
    if "lethe" not in author.shared:
        return
    offered = set(author.offerings.values_list("entry__subject", flat=True))
    for belief in beliefs:
        if belief.subject not in offered and _is_worth_offering(belief):
            offered.add(belief.subject)
            _offer(author, belief, now)


def _is_worth_offering(belief: SharedBelief) -> bool:
    # A heuristic is strategy, which is never public.
    return (
        belief.is_own
        and belief.entry.type != "heuristic"
        and belief.confidence >= LEAST_CONFIDENCE
        and belief.entry.tests >= OBSERVATION_BUCKETS[0]
    )


def _offer(author: Golem, belief: SharedBelief, now: int) -> None:
    # From its seed, which nobody is shown: the hour of surfacing must not point to a clade's sync.
    surfaces_at = now + Random(f"{author.seed} {belief.subject}").randint(*DELAY_SECONDS)
    entry, _ = LetheEntry.objects.get_or_create(
        subject=belief.subject,
        defaults={
            "type": belief.entry.type,
            "data": belief.claim,
            "confidence": round(belief.confidence, 1),
            "observations": max(n for n in OBSERVATION_BUCKETS if n <= belief.entry.tests),
            "surfaces_at": surfaces_at,
        },
    )
    Offering.objects.create(
        entry=entry,
        author=author,
        author_entry_id=belief.entry.id,
        surfaces_at=max(surfaces_at, entry.surfaces_at),
    )


def withdraw(authors: QuerySet[Golem], now: int) -> None:
    """Take back what has not surfaced yet. The rest is in the river, and names nobody."""
    Offering.objects.filter(author__in=authors, surfaces_at__gt=now).delete()
    for entry in LetheEntry.objects.filter(surfaces_at__gt=now).annotate(
        first=Min("offerings__surfaces_at")
    ):
        if entry.first is None:
            entry.delete()
        else:
            LetheEntry.objects.filter(pk=entry.pk).update(surfaces_at=entry.first)


def open_to(clade: Clade, now: int) -> list[LetheEntry]:
    """A clade is never handed its own claim, so it can never vote for it."""
    own = Offering.objects.filter(author__member__clade=clade).values("entry_id")
    return list(ranked(now).exclude(pk__in=own))


def draw(reader: Golem, on_offer: list[LetheEntry], known: set[str], now: int) -> None:
    """The best that it does not know, and the least drawn, so that every claim gets its test."""
    unknown = [entry for entry in on_offer if entry.subject not in known]
    if not unknown:
        return
    drawn = {unknown[0], min(unknown, key=lambda entry: entry.draws)}
    parcels = []
    for entry in sorted(drawn, key=lambda entry: entry.pk):
        entry.draws += 1
        lore = Lore.model_validate(
            {
                "type": entry.type,
                "claim": entry.claim,
                "confidence": round(READERS_SHARE * entry.confidence, 2),
                "source_id": entry.pk,
            }
        )
        parcels.append(loans.Parcel(lore, entry.subject, entry_title(lore.type, entry.claim)))
    LetheEntry.objects.filter(pk__in=[entry.pk for entry in drawn]).update(draws=F("draws") + 1)
    loans.send(reader, "lethe", parcels, now)


def recount(entry_id: int) -> None:
    """Each clade has one vote: that of most of its readers. An even split is none."""
    leanings: Counter[int] = Counter()
    readings = Loan.objects.filter(channel="lethe", source_id=entry_id)
    for clade_id, result in readings.values_list("reader__member__clade_id", "result"):
        leanings[clade_id] += (result == Loan.Result.VALIDATED) - (
            result == Loan.Result.CONTRADICTED
        )
    validations = sum(leaning > 0 for leaning in leanings.values())
    contradictions = sum(leaning < 0 for leaning in leanings.values())
    LetheEntry.objects.filter(pk=entry_id).update(
        validations=validations,
        contradictions=contradictions,
        quality=wilson_lower_bound(validations, contradictions),
    )
