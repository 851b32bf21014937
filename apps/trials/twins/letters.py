"""What reached an heir from outside, and so must reach its twin."""

from operator import attrgetter

from apps.golems.mind import Delivery
from apps.golems.mind.protocol.letters import Feed, Teaching
from apps.golems.models import InboxLetter, LedgerLine

# The owner's care, and what any newborn would have heard from others. Letters about the heir's own
# tokens, questions and orders would mean nothing to the twin.
_SHARED = ("steer", "pause", "reconfigure", "take_back", "bloodstain", "teaching", "contagion")


def deliveries(heir_id: int, after: int, until: int) -> list[Delivery]:
    """Each is timed by the tick at which the heir read it."""
    read = InboxLetter.objects.filter(
        golem_id=heir_id, kind__in=_SHARED, read_at__gt=after, read_at__lte=until
    )
    letters = [Delivery(each.read_at or 0, each.letter) for each in read.order_by("read_place")]
    shared = [each for each in letters if not _is_handed_down(each)]
    return sorted([*_feedings(heir_id, after, until), *shared], key=attrgetter("at"))


def _is_handed_down(delivery: Delivery) -> bool:
    """The Library holds what the owner's earlier Golems knew."""
    return isinstance(delivery.letter, Teaching) and delivery.letter.channel == "library"


def _feedings(heir_id: int, after: int, until: int) -> list[Delivery]:
    """From the ledger, which has an on-chain purse's deposits too."""
    paid_in = LedgerLine.objects.filter(
        golem_id=heir_id,
        source__in=["owner", "patrons"],
        target="purse",
        at__gt=after,
        at__lte=until,
    )
    return [
        Delivery(line.at, Feed(amount=line.amount, by_owner=line.source == "owner"))
        for line in paid_in.order_by("pk")
    ]
