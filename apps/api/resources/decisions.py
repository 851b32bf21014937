from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.inputs import Input, example
from apps.api.operations import GolemId, of_own_golem
from apps.api.resources.care import Receipt, receipt
from apps.api.routing import Resource
from apps.bazaar.golems import burn_answers
from apps.common.errors import NotFound
from apps.golems import stored_records
from apps.golems.lookups.decisions import list_decisions
from apps.golems.lookups.paging import Id
from apps.golems.mind.protocol.records import Decision

resource = Resource("Decisions", "What a Golem of yours asks your permission for.")


class Ruling(Input):
    model_config = example(approve=False)

    approve: bool


resource.reads("/golems/{golem_id}/decisions")(of_own_golem(list_decisions))


@resource.writes("/golems/{golem_id}/decisions/{decision_id}")
def answer_decision(key: ApiKey, golem_id: GolemId, decision_id: Id, body: Ruling) -> Receipt:
    """Answer a Golem's question. The first answer stands.

    A key can reject anything. It cannot approve a burn, or anything for an on-chain purse.
    """
    golem = access.on_paper(key, golem_id) if body.approve else access.own(key, golem_id)
    decision = stored_records.one(golem.pk, Decision, decision_id)
    if decision is None:
        raise NotFound(f"{golem} has asked no such question.")
    if body.approve and decision.action == "burn":
        raise access.Forbidden("No key can approve a burn. Answer it at /decisions/.")
    burn_answers.answer(golem, decision_id, approve=body.approve)
    return receipt(golem)
