"""The last gate before a burn. It trusts nothing that the mind says, only what the owner wrote."""

from apps.common.errors import Refusal
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem


def check_approval(golem: Golem, token_id: int, decision_id: int) -> None:
    """The owner's first answer to a proposal about this very token must have been yes."""
    decision = stored_records.one(golem.pk, Decision, decision_id)
    answers = golem.inbox.filter(kind="decide", data__decision_id=decision_id)
    first_answer = answers.order_by("pk").first()
    if not (
        golem.owner_id
        and decision
        and (decision.action, decision.token_id) == ("burn", token_id)
        and first_answer
        and first_answer.data["approve"]
    ):
        raise Refusal(f"Its owner has not approved burning token {token_id}.")
    if decision.status != "approved":
        raise Refusal(f"The proposal to burn token {token_id} is {decision.status}.")
