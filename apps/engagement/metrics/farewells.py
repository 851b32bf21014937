"""How a death felt, in its owner's own estimate."""

from django.utils import timezone

from apps.engagement.metrics import anonymous_ids
from apps.engagement.models import Farewell
from apps.golems.models import Golem

BEST = 10


def scores_to_offer(golem: Golem) -> range:
    """None, once the question has been answered."""
    answered = Farewell.objects.filter(golem_key=anonymous_ids.golem_key(golem.pk)).exists()
    return range(0 if answered else BEST + 1)


def record(golem: Golem, score: int) -> None:
    answer = {
        "owner_key": anonymous_ids.owner_key(golem.owner_id),
        "score": score,
        "given_at": timezone.now(),
    }
    Farewell.objects.update_or_create(golem_key=anonymous_ids.golem_key(golem.pk), defaults=answer)
