"""Looking after each purse: level its books, take its next step, and do both again.

No step is taken while another is undecided, so each starts from what the chain really holds.
"""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.chain import addresses, endpoint, exchange, guards, sync
from apps.chain.endpoint import NodeDown
from apps.chain.models import QUOTER, WETH
from apps.common import locks
from apps.common.errors import Refusal, unexpected
from apps.golems import hatching
from apps.golems.mind import Config
from apps.golems.mind.terms import micro
from apps.golems.models import Intent
from apps.purses import books, gas, payouts, statement, swapping
from apps.purses.models import Purse

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
MOST_STEPS = 12
LOCKS = 64
# Seconds until the next look.
IN_FLIGHT, ON_THE_DEV_CHAIN, USUALLY, ONCE_EMPTIED = 2, 3, 15, 3600


def sweep(due: QuerySet[Purse]) -> None:
    deadline = time.monotonic() + SWEEP_SECONDS
    for purse_id in list(due.order_by("due_at").values_list("pk", flat=True)):
        if time.monotonic() > deadline:
            return
        serve(purse_id)


def serve(purse_id: int) -> bool:
    """True if nothing is left to do for now."""
    with locks.attempt(f"purse-{purse_id % LOCKS}") as is_ours:
        if not is_ours:
            return False
        purse, began = _load(purse_id), timezone.now()
        rest, trouble = _work(purse)
        row = Purse.objects.filter(pk=purse_id)
        row.update(served_at=began, trouble=trouble)
        # Unless its owner has asked for something meanwhile.
        row.filter(due_at=purse.due_at).update(due_at=timezone.now() + timedelta(seconds=rest))
    return rest > IN_FLIGHT and not trouble


def _load(purse_id: int) -> Purse:
    purses = Purse.objects.select_related("wallet", "golem").defer("golem__rack")
    return purses.get(pk=purse_id)


def _work(purse: Purse) -> tuple[int, str]:
    """Gives the seconds to rest, and what is wrong."""
    try:
        _find_weth(purse)
        for _ in range(MOST_STEPS):
            purse = _load(purse.pk)
            statement.follow(purse)
            books.settle_estate(purse)
            if not _step(purse):
                return _usual_rest(purse), ""
    except sync.Unmined as delay:
        gas.rescue(purse)
        return IN_FLIGHT, str(delay)
    except NodeDown as outage:
        return USUALLY, str(outage)
    except Refusal as refusal:
        return _usual_rest(purse), str(refusal)
    except Exception as error:
        logger.exception("%s cannot go on", purse)
        return USUALLY, unexpected(error)
    return 0, ""


def _usual_rest(purse: Purse) -> int:
    return ONCE_EMPTIED if purse.emptied_at else ON_THE_DEV_CHAIN if endpoint.is_dev() else USUALLY


def _find_weth(purse: Purse) -> None:
    if not purse.weth_token:
        if endpoint.is_dev() and not addresses.find(QUOTER):  # which is deployed last
            exchange.deploy(practice=True)
        purse.change(weth_token=addresses.of(WETH))


def _step(purse: Purse) -> bool:
    if purse.awaits_funding:
        return _hatch(purse)
    if purse.golem and not purse.golem.is_alive and not purse.closed_at:
        purse.change(closed_at=timezone.now())
    if payouts.pay_withdrawal(purse):
        return True
    swaps = Intent.objects.filter(kind="swap", status=Intent.Status.PENDING, golem__purse=purse)
    if intent := swaps.order_by("pk").first():
        swapping.advance(purse, intent)
        return True
    return payouts.refund(purse) if purse.closed_at else payouts.pay_dues(purse)


def _hatch(purse: Purse) -> bool:
    config = Config.model_validate(purse.config)
    if purse.usdc < micro(config.funding):
        return False
    guards.check_real_money(purse.payout)
    with transaction.atomic():
        if Purse.objects.select_for_update(no_key=True).get(pk=purse.pk).awaits_funding:
            golem = hatching.hatch(
                name=purse.name,
                owner=purse.owner,
                config=config,
                parent=purse.parent,
                purse=purse.wallet,
                shares_dreams=purse.shares_dreams,
            )
            purse.change(golem=golem)
            books.tell(golem, list(purse.movements.all()))
    return True
