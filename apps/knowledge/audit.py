"""Checks payments against Libraries and the chain. Call it inside `setup.reachable_chain()`."""

from collections import Counter
from collections.abc import Iterator

from eth_typing import HexStr
from web3 import Web3
from web3.exceptions import TransactionNotFound

from apps.chain import usdc
from apps.chain.models import Transaction
from apps.chain.rpc import access, endpoint
from apps.common.consistent_reads import one_moment
from apps.knowledge.models import Payment
from apps.world.models import LibraryEntry


def problems() -> Iterator[str]:
    with one_moment():
        payments = list(Payment.objects.select_related("till").defer("lesson", "provenance"))
        bought = list(LibraryEntry.objects.exclude(provenance=None).values_list("pk", flat=True))
        resent = Transaction.objects.filter(state__in=Transaction.OPEN)
        after_a_reorg = set(resent.values_list("hash", flat=True))
    paid = [payment for payment in payments if payment.is_paid]
    copies = Counter(payment.entry_id for payment in paid)
    for entry_id in bought:
        if copies[entry_id] != 1:
            yield f"Library entry {entry_id} was bought, and has {copies[entry_id]} payments"
    for payment in payments:
        if payment.is_shelved and not payment.is_paid:
            yield f"{payment} is {payment.state}, and its entry was delivered"
        if payment.due_at is None and (left := _left_undone(payment)):
            yield f"{payment} is marked finished, and {left}"
    if paid:
        with access.ready() as w3:
            found = [fault for each in paid for fault in _unmade(w3, each, after_a_reorg)]
        yield from found


def _left_undone(payment: Payment) -> str:
    if payment.is_pending:
        return "was never collected"
    if payment.is_paid and payment.buyer_id and not payment.is_shelved:
        return "its entry was never delivered"
    return "its seller was never paid" if payment.is_paid and not payment.payout_hash else ""


def _unmade(w3: Web3, payment: Payment, in_flight: set[str]) -> Iterator[str]:
    # Loaded here, since most portals that are audited have sold nothing.
    from x402.mechanisms.evm.exact.eip3009_utils import verify_eip3009_transfer_event

    legs = [(payment.hash, payment.payer, payment.till.address)]
    if payment.payout_hash:
        legs.append((payment.payout_hash, payment.till.address, payment.pay_to))
    for sent, source, target in legs:
        if sent not in in_flight and not verify_eip3009_transfer_event(
            _logs_of(w3, sent), usdc.address(), from_address=source, to=target, value=payment.amount
        ):
            yield (
                f"{payment} moved {payment.amount} from {source} to {target} in transaction {sent},"
                f" and {endpoint.label()} shows no such transfer"
            )


def _logs_of(w3: Web3, sent: str) -> list[object]:
    # A reorg may have had it priced again, under another hash.
    act = Transaction.objects.filter(signings__hash=sent).first()
    try:
        receipt = w3.eth.get_transaction_receipt(HexStr(act.hash if act else sent))
    except TransactionNotFound:
        return []
    return [dict(log) for log in receipt["logs"]]
