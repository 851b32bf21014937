"""The morning digest: what happened since the last one, in the Hearth's own figures."""

from datetime import UTC, date, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import dateformat, timezone
from pydantic import BaseModel

from apps.common.consistent_reads import one_moment
from apps.engagement.checkin.absence import absence
from apps.engagement.checkin.visit_snapshots import VisitSnapshot
from apps.engagement.checkin.visits import PageVisit
from apps.engagement.models import Subscription, Topic
from apps.engagement.news import hours, outbox, sources
from apps.events import log
from apps.golems.mind.protocol import words
from apps.golems.models import Golem
from apps.market import clock, history

# If the portal was down for longer than this, the next morning's digest covers both days.
MORNING_LASTS = timedelta(hours=4)
MOST_GOLEMS = 5
MOST_DEALS = 3


class Baseline(BaseModel):
    """How things stood at the last digest. Stored, so a new field needs a default."""

    living: dict[int, VisitSnapshot] = {}
    newest_golem: int = 0
    market_read: int = 0


def begin(subscription: Subscription, market_head: int) -> None:
    """The next digest tells of what happens from now on."""
    with one_moment():
        baseline = _baseline(subscription, market_head)
    _move(subscription, hours.last_morning(subscription, timezone.now()).date(), baseline)


def post_if_due(subscription: Subscription, market_head: int) -> None:
    now = timezone.now()
    morning = hours.last_morning(subscription, now)
    is_done = subscription.digest_day is not None and subscription.digest_day >= morning.date()
    if is_done or now - morning.astimezone(UTC) > MORNING_LASTS:
        return
    with one_moment():
        baseline = _baseline(subscription, market_head)
        news = _compose(subscription, morning.date(), market_head)
    with transaction.atomic():
        if _move(subscription, morning.date(), baseline) and news:
            outbox.post(subscription.user_id, [news])


def _move(subscription: Subscription, day: date, baseline: Baseline) -> bool:
    same = Subscription.objects.filter(pk=subscription.pk, digest_day=subscription.digest_day)
    return bool(same.update(digest_day=day, digest_since=baseline.model_dump(mode="json")))


def _baseline(subscription: Subscription, market_head: int) -> Baseline:
    theirs = Golem.objects.filter(owner=subscription.user_id)
    return Baseline(
        living={golem.pk: _snapshot(golem) for golem in theirs.living().with_vitals()},
        newest_golem=theirs.aggregate(newest=Max("pk", default=0))["newest"],
        market_read=market_head,
    )


def _snapshot(golem: Golem) -> VisitSnapshot:
    snapshot = VisitSnapshot.of(golem, log.head(golem.pk).last_sequence)
    return snapshot.model_copy(update={"playbook": ()})


def _compose(subscription: Subscription, day: date, market_head: int) -> outbox.News | None:
    since = Baseline(**subscription.digest_since)
    lived = Q(pk__in=list(since.living)) | Q(pk__gt=since.newest_golem)
    golems = Golem.objects.filter(lived, owner=subscription.user_id).with_vitals()
    told = [
        (golem, story)
        for golem in sorted(golems, key=_need_of_attention)
        if (story := _story(golem, since.living.get(golem.pk)))
    ]
    deals = list(sources.of_bazaar(subscription.user, since.market_read, market_head))
    if not (told or deals):
        return None
    paragraphs = [story for _, story in told[:MOST_GOLEMS]]
    if untold := told[MOST_GOLEMS:]:
        paragraphs.append(f"The portal tells of {words.count(len(untold), 'more Golem')}.")
    if deals:
        paragraphs.append(_dealings([deal.subject for deal in deals]))
    if candle := history.latest():
        label = "" if clock.read().is_live else ", on replayed prices"
        paragraphs.append(f"ETH is at {words.price(candle.close)}{label}.")
    return outbox.News(
        f"digest {day}",
        Topic.DIGEST,
        f"Your morning digest, {dateformat.format(day, 'l j F')}",
        "\n\n".join(paragraphs),
        told[0][0].get_absolute_url() if len(told) == 1 else reverse("my_golems:index"),
        {"day": day.isoformat(), "golem_ids": [golem.pk for golem, _ in told]},
    )


def _need_of_attention(golem: Golem) -> tuple[bool, bool, float]:
    return golem.is_alive, not golem.vitals.counts.pending_decisions, golem.vitals.vitality


def _story(golem: Golem, before: VisitSnapshot | None) -> str:
    """Nothing, if the Hearth would have nothing to say to someone who had been away as long."""
    left = before or VisitSnapshot(at=golem.born_at)
    away = absence(golem.pk, PageVisit(left, _snapshot(golem), is_first=False))
    if away is None:
        return ""
    vitals, sentences = golem.vitals, [f"{golem}: {away.sentence}"]
    if away.pnl:
        sentences.append(f"Trading and lending {words.made(away.pnl)}.")
    if away.earned:
        sentences.append(f"After all costs it {words.made(away.earned)}.")
    if golem.is_alive:
        money = "USDC" if vitals.on_chain else "paper money"
        sentences.append(
            f"It is worth {words.dollars(vitals.nav)} in {money},"
            f" and its vitality is {vitals.vitality:.0%}."
        )
        if waiting := vitals.counts.pending_decisions:
            sentences.append(f"It has {words.count(waiting, 'question')} for you.")
    elif (away.pnl or away.earned) and not vitals.on_chain:
        sentences.append("That was paper money.")
    return " ".join(sentences)


def _dealings(subjects: list[str]) -> str:
    latest = "; ".join(subjects[-MOST_DEALS:])
    earlier = len(subjects[:-MOST_DEALS])
    more = f", after {words.count(earlier, 'earlier notice')}" if earlier else ""
    return f"In the Bazaar{more}: {latest}."
