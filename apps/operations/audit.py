"""Every app's audit together. Each may run beside a working portal, and changes nothing."""

from apps.achievements import audit as achievements_audit
from apps.achievements.models import Unlock
from apps.bazaar import audit as appraisal_audit
from apps.chain import audit as chain_audit
from apps.chain.setup import reachable_chain
from apps.common.errors import Refusal
from apps.events import audit as events_audit
from apps.golems import audit as golems_audit
from apps.golems.models import Intent, Mind
from apps.knowledge import audit as knowledge_audit
from apps.knowledge.models import Payment as KnowledgePayment
from apps.nfts import audit as nfts_audit
from apps.nfts.models import Payment, Token
from apps.purses import audit as purses_audit

_OF_THE_DATABASE = (events_audit, golems_audit, appraisal_audit, achievements_audit)
_WITH_THE_CHAIN = (chain_audit, nfts_audit, purses_audit, knowledge_audit)


def problems(*, replay: bool = False) -> list[str]:
    found = [problem for audit in _OF_THE_DATABASE for problem in audit.problems()]
    if replay:
        found += golems_audit.replay_problems()
    try:
        with reachable_chain():
            for audit in _WITH_THE_CHAIN:
                found += audit.problems()
    except Refusal as refusal:
        found.append(f"the chain could not be checked: {refusal}")
    return found


def work_done() -> dict[str, int]:
    """How much there is of each thing that the audit vouches for."""
    done = Intent.objects.filter(status=Intent.Status.DONE)
    return {
        "ticks": sum(Mind.objects.values_list("vitals__tick", flat=True)),
        "mints": Token.objects.minted().count(),
        "bids": done.filter(kind="bid").count(),
        "burns": done.filter(kind="burn").count(),
        "Bazaar payments": Payment.objects.count(),
        "knowledge payments": KnowledgePayment.objects.paid().count(),
        "achievements": Unlock.objects.count(),
    }
