"""Commands that a Golem has offered. Only its latest is open, and that can be taken once."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from apps.common import slow_work
from apps.common.errors import Refusal
from apps.golems.models import Golem
from apps.voice.models import Exchange

# Carries out a command, and keeps the exchange that says so.
Runner = Callable[[Golem, str], Exchange]

LIFETIME = timedelta(hours=1)
_RECENT = 8
_TAKEN = "That offer was already taken, declined or replaced, so nothing more was done."


def is_open(exchange: Exchange) -> bool:
    is_fresh = exchange.created_at > timezone.now() - LIFETIME
    return exchange.offer.startswith("/") and is_fresh and not exchange.offer_closed


def is_latest(exchange: Exchange) -> bool:
    """Whether nothing has been said since, not even a command that was refused."""
    return not Exchange.objects.filter(golem_id=exchange.golem_id, pk__gt=exchange.pk).exists()


@slow_work.atomic
def accept(golem: Golem, exchange_id: int, run: Runner, *, said: str = "") -> Exchange:
    """`said` is the owner's word of consent, which is kept in place of the command."""
    offering = golem.exchanges.select_for_update().filter(pk=exchange_id).first()
    if offering is None or offering.offer_closed:
        raise Refusal(_TAKEN)
    if not is_open(offering):
        raise Refusal("That offer is over an hour old, so nothing was done. Ask again.")
    close(golem)
    done = run(golem, offering.offer)
    if said:
        done.said = said
        done.save(update_fields=["said"])
    return done


def close(golem: Golem) -> None:
    _unclosed(golem).update(offer_closed=True)


def waiting(golem: Golem) -> Exchange | None:
    """The exchange whose offer is open, if one is."""
    return next(filter(is_open, _unclosed(golem).order_by("-pk")[:1]), None)


def last_carried_out(golem: Golem) -> str:
    """The command, typed or confirmed, if there was one in the last few exchanges."""
    latest = list(golem.exchanges.order_by("-pk")[:_RECENT])
    for place, exchange in enumerate(latest):
        if not (exchange.emotion or exchange.refused):
            offered = (each.offer for each in latest[place:] if each.offer.startswith("/"))
            return exchange.said if exchange.said.startswith("/") else next(offered, "")
    return ""


def _unclosed(golem: Golem) -> QuerySet[Exchange]:
    return golem.exchanges.filter(offer__startswith="/", offer_closed=False)
