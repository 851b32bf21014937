"""Posting letters. A Golem reads them at its next tick."""

from django.db import transaction

from apps.common.errors import Refusal
from apps.golems.mind.protocol.letters import Letter
from apps.golems.models import Golem, InboxLetter

MOST_UNREAD = 30
LEAST_MEAL_DOLLARS, LARGEST_MEAL_DOLLARS = 1, 10_000
FROM_PEOPLE = ("feed", "steer", "pause", "retire", "reconfigure", "take_back", "decide", "press")


def post(golem_id: int, letter: Letter) -> InboxLetter:
    return InboxLetter.objects.create(
        golem_id=golem_id, kind=letter.kind, data=letter.model_dump(mode="json")
    )


@transaction.atomic
def post_from_person(golem: Golem, letter: Letter) -> InboxLetter:
    """As `post`, but a person is told when the letter would go unread."""
    if not Golem.objects.select_for_update(no_key=True).living().filter(pk=golem.pk).exists():
        raise Refusal(f"{golem} has died, and reads nothing more.")
    if letter.kind == "feed" and golem.wallet.is_purse:
        raise Refusal(f"{golem} has an on-chain purse, so only USDC can feed it. See its Vault.")
    if golem.inbox.filter(read_at=None, kind__in=FROM_PEOPLE).count() >= MOST_UNREAD:
        raise Refusal(f"{golem} has {MOST_UNREAD} requests to read already. Wait for a heartbeat.")
    return post(golem.pk, letter)
