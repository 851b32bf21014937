"""What is a person's by their wallets' addresses, and so has no row that points at them."""

from typing import Any

from django.db.models import Q, QuerySet

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.knowledge.models import Payment as KnowledgePayment
from apps.nfts.models import BazaarAccount, MarketEvent, Payment, Standing

# All that a seller's stall and the chain tell of a sale. Who holds the paying wallet is left out.
_OF_A_SALE = ("id", "listing_id", "payer", "pay_to", "amount", "hash", "payout_hash", "created_at")
_OF_A_TOKEN = ("token__occasion", "token__golem_id", "token__metadata_cid")


def of(user: User) -> dict[str, QuerySet[Any, Any]]:
    """Rows by file name. The Bazaar's include those of the person's Golems."""
    own = addresses_of(user)
    theirs = [*own, *user.golems.values_list("wallet__address", flat=True)]
    events = MarketEvent.objects.filter(Q(actor__in=theirs) | Q(counterparty__in=theirs))
    held = Standing.objects.filter(seller__in=theirs)
    stakes = Standing.objects.filter(Q(bidder__in=theirs) | Q(offerer__in=theirs))
    sales = KnowledgePayment.objects.paid().filter(Q(listing__seller=user) | Q(pay_to__in=own))
    standing = [field.attname for field in Standing._meta.fields]
    return {
        "bazaar.events.jsonl": events.values(),
        "bazaar.payments.jsonl": Payment.objects.filter(receiver__in=theirs).values(),
        "bazaar.held.jsonl": held.order_by("pk").values(*standing, *_OF_A_TOKEN),
        "bazaar.stakes.jsonl": stakes.order_by("pk").values(*standing, *_OF_A_TOKEN),
        "bazaar.accounts.jsonl": BazaarAccount.objects.filter(address__in=theirs).values(),
        "knowledge.sales.jsonl": sales.order_by("pk").values(*_OF_A_SALE),
    }
