"""Whether news that has waited is still worth sending."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from apps.engagement.models import Message, Topic
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem
from apps.nfts.models import Standing

DIGEST_LASTS = timedelta(hours=12)


def still_matters(message: Message) -> bool:
    if message.topic == Topic.DIGEST:
        return timezone.now() - message.created_at < DIGEST_LASTS
    return facts_hold(message.facts)


def facts_hold(facts: dict[str, Any]) -> bool:
    """Nobody is warned of a danger that has passed, or asked what has been settled."""
    match facts:
        case {"golem_id": golem_id, "phase": phase}:
            golem = Golem.objects.living().with_vitals().filter(pk=golem_id).first()
            return golem is not None and golem.vitals.phase == phase
        case {"golem_id": golem_id, "decision_id": decision_id}:
            decision = stored_records.one(golem_id, Decision, decision_id)
            is_alive = Golem.objects.living().filter(pk=golem_id).exists()
            return is_alive and decision is not None and decision.status == "pending"
        case {"token_id": token_id, "what": "offer"}:
            standing = Standing.objects.filter(pk=token_id, offer_declined=False)
            return standing.exclude(offerer="").exists()
    return True
