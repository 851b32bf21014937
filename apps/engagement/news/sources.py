"""What in the Golems' logs and the Bazaar is news to a person."""

from collections.abc import Iterator

from django.urls import reverse

from apps.accounts.models import User
from apps.bazaar.collectors import notices
from apps.bazaar.collectors.wallets import followed_by
from apps.chain.amounts import in_eth
from apps.engagement.models import Topic
from apps.engagement.news.outbox import News
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.art import BurnProposed
from apps.golems.mind.protocol.events.conduct import ApprovalRequested
from apps.golems.mind.protocol.events.life import Died, PhaseChanged
from apps.golems.models import Golem
from apps.nfts.models import MarketEvent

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


def of_golems(read: dict[str, int], heads: dict[str, int]) -> Iterator[News]:
    """Both give a sequence number for each Golem's id."""
    grown = [int(key) for key, head in heads.items() if head > read.get(key, 0)]
    for golem in Golem.objects.filter(pk__in=grown).only("name"):
        key = str(golem.pk)
        unread = GolemEvent.objects.after(golem.pk, read.get(key, 0), through=heads[key])
        events = unread.filter(routine=False).of(*_READ)
        yield from filter(None, (_of_event(golem, event) for event in events))


def _of_event(golem: Golem, event: GolemEvent) -> News | None:
    payload, hearth = event.payload, golem.get_absolute_url()
    text, its = payload.sentence_for(owner=True), {"golem_id": golem.pk}
    if isinstance(payload, Died):
        return News(f"death {golem.pk}", Topic.DEATH, f"{golem} has died", text, hearth, its)
    if isinstance(payload, (ApprovalRequested, BurnProposed)):
        key = f"decision {golem.pk} {payload.decision_id}"
        facts = its | {"decision_id": payload.decision_id}
        subject = f"{golem} has something to ask you"
        return News(key, Topic.DECISION, subject, text, reverse("decisions:index"), facts)
    if isinstance(payload, PhaseChanged) and payload.is_steep_fall:
        subject = f"{golem} is near death: {payload.phase.title()}"
        text += " You may feed it or let it go. It is no wrong to do neither."
        # By phase, so that one which hovers at the edge does not write at every dip.
        key = f"{payload.phase} {golem.pk}"
        return News(key, Topic.NEAR_DEATH, subject, text, hearth, its | {"phase": payload.phase})
    return None


def of_bazaar(user: User, read: int, head: int) -> Iterator[News]:
    """Both are ids of market events."""
    if head <= read:
        return
    mine, golems = followed_by(user), user.golems.values("wallet__address")
    golems_sales = MarketEvent.objects.filter(kind__in=MarketEvent.SALES, counterparty__in=golems)
    events = (notices.notices_of(user, mine) | golems_sales).filter(pk__gt=read, pk__lte=head)
    for event in events.select_related("token__golem").order_by("pk"):
        headline = notices.headline(event, mine)
        if wording := _BAZAAR.get(headline):
            topic, subject, text = wording
            subject = subject.format(work=f"“{event.token.public_title}”")
            text = text.format(price=in_eth(event.amount_wei or 0))
            facts = {"token_id": event.token_id, "what": headline.lower()}
            yield News(event.key, topic, subject, text, event.token.get_absolute_url(), facts)
