"""Winding up after a death: offers and listings come down, and all else goes to the owner.

Each round reads what is left from the chain, so it is safe to repeat. A Resident's tokens stay in
its wallet, and so do those of an owner who has no wallet, until they link one.
"""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q, QuerySet

from apps.bazaar.collectors.wallets import address_of
from apps.bazaar.models import Estate
from apps.chain.indexing import confirmations
from apps.chain.models import ZERO_ADDRESS, Dispatch, Priority
from apps.chain.rpc import endpoint
from apps.chain.sending import treasury
from apps.common.errors import Refusal
from apps.common.sweeps import for_one_turn
from apps.golems.intents import settle
from apps.golems.mind.protocol.intents import Bequeath
from apps.golems.mind.protocol.letters import Acted
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem, Intent
from apps.nfts import sales
from apps.nfts.sales import MarketEvent, Standing

# With no bid in this time, the Death NFT goes to the owner unsold.
DEATH_MASK_WAIT_SECONDS = 3 * DAY
# Nothing is ever given up. After this many failures, an estate has a round a day and not an hour.
MANY_FAILURES = 48


def open_estate(bequest: Intent) -> bool:
    """True once all that can be done now is done. What must wait is left to `sweep`."""
    estate, _ = Estate.objects.get_or_create(
        golem=bequest.golem, defaults={"bequest": bequest, "due_at": 0}
    )
    if not _wind_up(estate):
        return False
    settle(bequest, Acted(key=bequest.key))
    return True


def sweep() -> None:
    for estate in for_one_turn(Estate.objects.filter(due_at__lte=sales.now()).order_by("due_at")):
        with suppress(endpoint.NodeDown):
            _wind_up(estate)


def _wind_up(estate: Estate) -> bool:
    """False while something is still on its way to the chain."""
    golem = estate.golem
    heir = address_of(golem.owner) if golem.owner else ""
    # Twice, since settling an auction can bring a token that must then be passed on.
    for _ in range(2):
        if not _deliver_all(golem):
            return False
        by = sales.trader(golem.wallet.address)
        for token in _unfinished(golem).select_related("token").order_by("pk"):
            _send(golem, token, list(_calls_due(estate, by, token, heir)))
    if not _deliver_all(golem):
        return False
    is_paid = _pass_funds(golem, heir)
    failures = golem.wallet.dispatches.filter(key__startswith="estate", state=Dispatch.State.FAILED)
    rest = HOUR if failures.count() < MANY_FAILURES else DAY
    estate.due_at = None if is_paid and not _unfinished(golem).exists() else sales.now() + rest
    estate.save()
    return True


def _deliver_all(golem: Golem) -> bool:
    waiting = golem.wallet.dispatches.filter(state=Dispatch.State.PENDING).order_by("pk").last()
    return waiting is None or not sales.deliver(waiting).is_pending


def _send(golem: Golem, token: Standing, calls: list[sales.Call]) -> None:
    name = f"estate:{golem.pk}:{token.pk}:"
    if calls:
        key = f"{name}{golem.wallet.dispatches.filter(key__startswith=name).count()}"
        priority = Priority.LOW if golem.is_resident else Priority.ESSENTIAL
        sales.send(key=key, wallet=golem.wallet, calls=calls, funded=True, priority=priority)


def _calls_due(
    estate: Estate, by: sales.Trader, token: Standing, heir: str
) -> Iterator[sales.Call]:
    # Whatever is refused does not apply, or must wait: an offer's first minutes, an auction's end.
    with suppress(Refusal):
        yield from sales.cancel_offer(by, token)
    with suppress(Refusal):
        yield from _part_with(estate, by, token, heir)
    if heir and not token.is_burned:
        with suppress(Refusal):
            yield from sales.pass_royalties(by, token, heir)


def _part_with(estate: Estate, by: sales.Trader, token: Standing, heir: str) -> list[sales.Call]:
    if token.stage(by.now) == Standing.Stage.ENDED:
        return sales.settle(by, token)
    will = Bequeath.model_validate(estate.bequest.payload)
    if heir and will.death_mask_reserve and token.token.occasion == "death":
        opened = token.token.history.filter(kind=MarketEvent.Kind.AUCTION_OPENED).first()
        if opened is None:
            terms = will.death_mask_reserve, will.death_mask_seconds
            return sales.start_reserve_auction(by, token, *terms, payees={heir: 100})
        if by.now < opened.at + DEATH_MASK_WAIT_SECONDS:
            return []
    if heir and not token.in_escrow:
        return sales.transfer(by, token, heir)
    return sales.unlist(by, token)


def _unfinished(golem: Golem) -> QuerySet[Standing]:
    address = golem.wallet.address
    at_stake = Q(offerer=address) | Q(bidder=address) | Q(seller=address, asking_wei__isnull=False)
    if golem.owner_id:
        at_stake |= Q(seller=address) | Q(royalty_receiver=address)
    return Standing.objects.filter(at_stake).exclude(Q(holder=ZERO_ADDRESS) & ~Q(offerer=address))


def _pass_funds(golem: Golem, heir: str) -> bool:
    """What its wallet holds, and any income that it did not live to read of. True once it has."""
    if golem.is_resident or golem.wallet.is_purse:  # a purse makes its own refund
        return True
    payments = sales.Payment.objects.filter(receiver=golem.wallet.address)
    last_payment = payments.select_related("log").last()
    if not heir:
        return last_payment is None
    _grant_unread_income(golem, heir)
    if last_payment is None:
        return True
    if last_payment.log.block_number > confirmations.confirmed_through():
        return False
    name = f"estate-funds:{last_payment.pk}:"
    tries = golem.wallet.dispatches.filter(key__startswith=name, state=Dispatch.State.FAILED)
    sweep = treasury.sweep(key=f"{name}{tries.count()}", wallet=golem.wallet, to=heir)
    return sales.deliver(sweep).state == Dispatch.State.DONE


def _grant_unread_income(golem: Golem, heir: str) -> None:
    unread = golem.inbox.filter(kind="income", read_at=None).values_list("data", flat=True)
    owed_wei = sum(-each["wei"] if each["undone"] else each["wei"] for each in unread)
    if owed_wei > 0 and endpoint.is_dev():
        treasury.grant(key=f"estate-unread:{golem.pk}", to=heir, amount_wei=owed_wei)
