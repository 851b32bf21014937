"""Answering what waits in a Golem's approval queue."""

from django.db import transaction

from apps.common.errors import Refusal
from apps.golems import inbox, stored_records
from apps.golems.mind.protocol.letters import Decide
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem


@transaction.atomic
def answer(golem: Golem, number: int, *, approve: bool) -> None:
    """The first answer stands, so a double click or a second tab changes nothing."""
    Golem.objects.select_for_update(no_key=True).only("pk").get(pk=golem.pk)
    decision = stored_records.one(golem.pk, Decision, number)
    if decision is None:
        raise Refusal(f"{golem} has asked no such question.")
    if decision.status != "pending":
        raise Refusal(f"That request is {decision.status} already.")
    if is_answered(golem, number):
        raise Refusal("You have answered that request already.")
    inbox.post_from_person(golem, Decide(decision_id=number, approve=approve))


def is_answered(golem: Golem, number: int) -> bool:
    return golem.inbox.filter(kind="decide", data__decision_id=number).exists()
