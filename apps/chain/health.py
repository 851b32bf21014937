"""How the chain is doing, cheaply enough for `/healthz`: two small requests and no web3."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from apps.chain import fence
from apps.chain.models import Bookmark, Chain, JournalEntry, Transaction
from apps.chain.rpc import endpoint
from apps.chain.rpc.node_query import ask
from apps.common.errors import Refusal

OVERDUE = timedelta(minutes=10)


class Status(NamedTuple):
    ok: bool
    detail: str  # one line, fit for anyone to see
    head: int | None = None
    indexed_through: int | None = None
    open_transactions: int = 0


def status() -> Status:
    try:
        chain = Chain.current()
        endpoint.check_identity(ask("eth_chainId"))
        # Read before the head, which can only have grown since.
        journalled = JournalEntry.objects.values_list("number", flat=True).last() or 0
        head = ask("eth_blockNumber")
    except Refusal as refusal:
        return Status(ok=False, detail=str(refusal))
    waiting = Transaction.objects.filter(state__in=Transaction.OPEN)
    fault = ""
    if chain.replaced_at:
        fault = fence.REPLACED
    elif head < journalled:
        fault = f"{chain} has restarted, and is being rebuilt"
    elif late := waiting.filter(created_at__lt=timezone.now() - OVERDUE).first():
        fault = f"transaction {late} is overdue: {late.complaint or 'it has not been mined'}"
    elif chain.seen_at and timezone.now() - chain.seen_at > OVERDUE:
        fault = f"the index is catching up: {head - chain.settled_through:,} blocks are left"
    return Status(
        ok=not fault,
        detail=fault or f"{chain} is at block {head}",
        head=head,
        indexed_through=Bookmark.objects.values_list("number", flat=True).first(),
        open_transactions=waiting.count(),
    )
