"""Reading the logs and the Bazaar for what subscribers asked to be told."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

from apps.bazaar.collectors import notices
from apps.bazaar.collectors.wallets import followed_by
from apps.chain.amounts import in_eth
from apps.engagement.models import Subscription, Topic
from apps.events.models import GolemEvent, Stream
from apps.golems import stored_records
from apps.golems.mind.protocol.events.art import BurnProposed
from apps.golems.mind.protocol.events.conduct import ApprovalRequested
from apps.golems.mind.protocol.events.life import Died, PhaseChanged
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem
from apps.nfts.models import MarketEvent

# A fast world can sell a hundred dreams in a real day. Past this, the news waits on the portal.
MOST_A_DAY_ON_A_TOPIC = 20

_READ = (PhaseChanged, Died, ApprovalRequested, BurnProposed)
_TAKE_BACK = "A practice wallet's offer goes back by itself. Any other you must cancel."
# By a notice's headline: the topic, the subject and the text.
_BAZAAR = {
    "Sold": (Topic.SOLD, "{work} is sold", "It went for {price}."),
    "Unsold": (
        Topic.SOLD,
        "Nobody bid for {work}",
        "Its auction has ended, and it is yours again.",
    ),
    "Bid": (Topic.SOLD, "{work} has a bid", "Someone has bid {price} in your auction."),
    "Offer": (
        Topic.SOLD,
        "{work} has an offer",
        "Someone offers {price}. You can accept or decline.",
    ),
    "Outbid": (
        Topic.OUTBID,
        "You are outbid on {work}",
        "Someone has put up {price}, and what you put up is returned to you.",
    ),
    "Won": (Topic.OUTBID, "{work} is yours", "You have it for {price}."),
    "Declined": (Topic.OUTBID, "Your offer for {work} is declined", _TAKE_BACK),
    "Burned": (Topic.OUTBID, "{work}, which you offered for, is burned", _TAKE_BACK),
}


class News(NamedTuple):
    key: str
    topic: Topic
    subject: str
    text: str
    path: str


def gather() -> None:
    for subscription in Subscription.objects.filter(confirmed=True).select_related("user"):
        logs, market_head = heads(subscription)
        if (logs, market_head) == (subscription.logs_read, subscription.market_read):
            continue
        found = [*_of_golems(subscription, logs), *_of_bazaar(subscription, market_head)]
        with transaction.atomic():
            # The news was read outside the lock, and they may have unsubscribed since.
            still = Subscription.objects.filter(
                pk=subscription.pk, confirmed=True, address=subscription.address
            )
            if still.update(logs_read=logs, market_read=market_head):
                for news in found:
                    _write(subscription, news)


def heads(subscription: Subscription) -> tuple[dict[str, int], int]:
    """How far their Golems' logs, and the Bazaar's history, have come."""
    theirs = Golem.objects.filter(owner_id=subscription.user_id).values("pk")
    logs = Stream.objects.filter(pk__in=theirs).values_list("pk", "last_sequence")
    market = MarketEvent.objects.aggregate(head=Max("pk", default=0))["head"]
    return {str(golem_id): head for golem_id, head in logs}, market


def _of_golems(subscription: Subscription, logs: dict[str, int]) -> Iterator[News]:
    read = subscription.logs_read
    grown = [int(key) for key, head in logs.items() if head > read.get(key, 0)]
    for golem in Golem.objects.filter(pk__in=grown).only("name", "died_at"):
        key = str(golem.pk)
        unread = GolemEvent.objects.after(golem.pk, read.get(key, 0), through=logs[key])
        events = unread.filter(routine=False).of(*_READ)
        yield from filter(None, (_of_event(golem, event) for event in events))


def _of_event(golem: Golem, event: GolemEvent) -> News | None:
    """Nothing, if it no longer matters: nobody is warned of a death that has happened."""
    payload, hearth = event.payload, golem.get_absolute_url()
    text = payload.sentence()
    if isinstance(payload, Died):
        return News(f"death {golem.pk}", Topic.DEATH, f"{golem} has died", text, hearth)
    if not golem.is_alive:
        return None
    if isinstance(payload, (ApprovalRequested, BurnProposed)):
        decision = stored_records.one(golem.pk, Decision, payload.decision_id)
        if decision and decision.status == "pending":
            key, subject = f"decision {golem.pk} {decision.id}", f"{golem} has something to ask you"
            return News(key, Topic.DECISION, subject, text, reverse("decisions:index"))
    elif isinstance(payload, PhaseChanged) and payload.is_steep_fall:
        subject = f"{golem} is near death: {payload.phase.title()}"
        text += " You may feed it or let it go. It is no wrong to do neither."
        # By phase, so that one which hovers at the edge does not write at every dip.
        return News(f"{payload.phase} {golem.pk}", Topic.NEAR_DEATH, subject, text, hearth)
    return None


def _of_bazaar(subscription: Subscription, head: int) -> Iterator[News]:
    user, unread = subscription.user, Q(pk__gt=subscription.market_read, pk__lte=head)
    mine, golems = followed_by(user), user.golems.values("wallet__address")
    golems_sales = MarketEvent.objects.filter(kind__in=MarketEvent.SALES, counterparty__in=golems)
    events = (notices.notices_of(user, mine) | golems_sales).filter(unread)
    for event in events.select_related("token__golem").order_by("pk"):
        if wording := _BAZAAR.get(notices.headline(event, mine)):
            topic, subject, text = wording
            subject = subject.format(work=f"“{event.token.public_title}”")
            text = text.format(price=in_eth(event.amount_wei or 0))
            yield News(event.key, topic, subject, text, event.token.get_absolute_url())


def _write(subscription: Subscription, news: News) -> None:
    recent = subscription.messages.filter(
        topic=news.topic, created_at__gt=timezone.now() - timedelta(days=1)
    )
    if news.topic in subscription.topics and recent.count() < MOST_A_DAY_ON_A_TOPIC:
        subscription.messages.get_or_create(
            key=news.key,
            defaults={
                "topic": news.topic,
                "address": subscription.address,
                "subject": " ".join(news.subject.split()),  # a header has one line
                "body": f"{news.text}\n\n{subscription.origin}{news.path}",
            },
        )
