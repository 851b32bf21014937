"""Putting entries up for sale, and finding those that are."""

from functools import partial

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain.wallets import Series, Use, create_wallet
from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.knowledge import money
from apps.knowledge.models import Listing, Payment
from apps.world.models import LibraryEntry

LEAST_PRICE, MOST_PRICE = DOLLAR // 100, 1000 * DOLLAR

ORDERS = {
    "newest": ("Newest", "-pk"),
    "trusted": ("Most trusted", "-entry__confidence"),
    "bought": ("Most bought", "-sales"),
    "cheapest": ("Cheapest", "price"),
}


def offer(entry: LibraryEntry, *, price: int, pay_to: str, note: str = "") -> Listing:
    """List an entry, or change its terms. Those who have bought it are never charged again."""
    money.check_open(pay_to)
    if entry.author_id is None:
        raise Refusal("Only what one of your own Golems has held can be sold.")
    if not LEAST_PRICE <= price <= MOST_PRICE:
        least, most = words.dollars(LEAST_PRICE), words.dollars(MOST_PRICE)
        raise Refusal(f"A price is from {least} to {most}.")
    if pay_to not in addresses_of(entry.owner):
        raise Refusal("The proceeds must go to a wallet of yours.")
    terms = {"price": price, "pay_to": pay_to, "note": note}
    new_till = partial(create_wallet, Series(Use.TILL, pay_to))
    with transaction.atomic():
        listing, _ = Listing.objects.update_or_create(
            entry=entry,
            defaults=terms,
            create_defaults=terms | {"seller": entry.owner, "till": new_till},
        )
        if listing.state == Listing.State.BARRED:
            raise Refusal("The operator has taken this listing down.")
        listing.state = Listing.State.OPEN
        listing.save(update_fields=["state"])
    return listing


def delist(listing: Listing) -> None:
    """Payments that were accepted before this still go through."""
    still_open = Listing.objects.filter(pk=listing.pk, state=Listing.State.OPEN)
    still_open.update(state=Listing.State.DELISTED)


def bar(listing: Listing, *, barred: bool) -> None:
    """The operator takes it down, or lets its seller list it again."""
    state = Listing.State.BARRED if barred else Listing.State.DELISTED
    Listing.objects.filter(pk=listing.pk).update(state=state)


def with_entries() -> QuerySet[Listing]:
    return Listing.objects.select_related("entry__author", "till").defer("entry__author__rack")


def search(*, text: str = "", kind: str = "", order: str = "") -> QuerySet[Listing]:
    """Among those on sale. Only what a card shows is matched, or a search would tell the rest."""
    found = with_entries().filter(pk__in=Listing.objects.on_sale())
    if kind:
        found = found.filter(entry__type=kind)
    if text:
        by_author = Q(entry__author__name__icontains=text, entry__author__hidden=False)
        found = found.filter(Q(note__icontains=text) | by_author)
    if order == "bought":
        found = found.alias(sales=Count("payments", filter=Q(payments__state=Payment.State.PAID)))
    return found.order_by(ORDERS[order or "newest"][1], "-pk")
