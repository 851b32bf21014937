from collections.abc import Iterator

from apps.appraisal.burning import check_approval
from apps.common.errors import Refusal
from apps.golems.models import Golem
from apps.nfts.sales import MarketEvent


def problems() -> Iterator[str]:
    """Every burn from a Golem's wallet must trace to its owner's approval."""
    for burn in MarketEvent.objects.filter(kind=MarketEvent.Kind.BURNED):
        golem = Golem.objects.filter(wallet__address=burn.actor).first()
        if golem is None:
            continue
        asked = golem.intents.filter(kind="burn", payload__token_id=burn.token_id).last()
        try:
            check_approval(golem, burn.token_id, asked.payload["decision_id"] if asked else 0)
        except Refusal as refusal:
            yield f"Golem {golem.pk} burned token {burn.token_id}. {refusal}"
