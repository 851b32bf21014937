"""Takes a Golem's order to the chain a step at a time, and answers it."""

from typing import cast

from django.utils import timezone

from apps.chain import addresses, guards, sync
from apps.chain.calls import Call
from apps.chain.models import ROUTER, Transaction
from apps.chain.rpc import endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.golems.intents import settle
from apps.golems.mind.protocol.intents import (
    INTENT,
    CloseRange,
    Lend,
    OpenRange,
    Order,
    Recall,
    Swap,
)
from apps.golems.mind.protocol.letters import Acted, ActFailed
from apps.golems.models import Intent
from apps.purses.models import Purse
from apps.purses.orders import allowances, checks, lending, ranges, swapping


class SaleWaits(Refusal):
    """The Golem is not told yet, so that a stop-loss goes at the first moment that it can."""


def advance(purse: Purse, intent: Intent) -> None:
    """One step. The books must be up to date, so an order that was signed is decided and booked."""
    order = cast(Order, INTENT.validate_python(intent.payload))
    key = purse.key(order.kind, order.key)
    if act := Transaction.objects.filter(key=key).first():
        is_mined = act.state == Transaction.State.MINED
        _answer(purse, intent, order, "" if is_mined else f"The transaction was {act.state}.")
        return
    may_wait = False
    try:
        checks.check_allowed(purse, order)
        if not isinstance(order, Recall | CloseRange):  # which only bring money back
            guards.check_real_money()
        may_wait = _may_wait(intent, order)
        if call := _prepare(purse, order):
            checks.check_allowed(purse, order)  # once more, since asking the node took time
            sync.send(key, purse.wallet, call)
    except NodeDown:
        raise
    except Refusal as refusal:
        if may_wait:
            raise SaleWaits(f"Its sale of ETH waits. {refusal}") from refusal
        _answer(purse, intent, order, str(refusal))


def _prepare(purse: Purse, order: Order) -> Call | None:
    """None if it has first had to buy gas or grant an allowance."""
    match order:
        case Swap():
            return swapping.prepare(purse, order)
        case Lend():
            return lending.prepare_lending(purse, order.amount)
        case Recall():
            return lending.prepare_recall(purse, order.amount)
        case OpenRange():
            return ranges.prepare_opening(purse, order)
        case CloseRange():
            if held := purse.ranges.filter(number=order.range_id, is_held=True).first():
                return ranges.prepare_closing(purse, held)
            raise Refusal("My wallet holds no such range.")


def _may_wait(intent: Intent, order: Order) -> bool:
    """On the dev chain the world waits for each swap, and so the price would never change."""
    closes_a_trade = isinstance(order, Swap) and order.side == "sell" and order.trade_id is not None
    is_fresh = (timezone.now() - intent.created_at).total_seconds() < checks.STALE_SECONDS
    return closes_a_trade and is_fresh and not endpoint.is_dev()


def _answer(purse: Purse, intent: Intent, order: Order, failure: str) -> None:
    is_spent = isinstance(order, Swap) and not failure
    if not is_spent:
        allowances.revoke(purse, _granted_for(purse, order))
    settle(intent, ActFailed(key=order.key, reason=failure) if failure else Acted(key=order.key))


def _granted_for(purse: Purse, order: Order) -> list[allowances.Grant]:
    match order:
        case Swap():
            return [(swapping.token_in(purse, order), addresses.find(ROUTER))]
        case Lend():
            return allowances.of_vault(purse)
        case OpenRange():
            return allowances.of_manager(purse)
    return []
