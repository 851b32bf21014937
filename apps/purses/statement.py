"""Bringing a purse's books level with the chain.

Our own transactions are booked from their receipts, and sales from the Bazaar's index. What else
the balances have gained is a deposit, announced or not, and what they have lost a reorg took back.
"""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from eth_typing import HexStr
from web3 import Web3
from web3.exceptions import TransactionNotFound
from web3.types import BlockIdentifier, TxReceipt

from apps.chain import access, contracts, node, sync, uniswap
from apps.chain.models import Bookmark, Chain, Transaction
from apps.golems.mind.custody import Assets
from apps.golems.mind.purse import worth
from apps.nfts.sales import Payment
from apps.purses import books
from apps.purses.models import Movement, Purse

_TRANSFER = Web3.keccak(text="Transfer(address,address,uint256)")
_INCOME = {Payment.Reason.PROCEEDS.value: "sale", Payment.Reason.ROYALTY.value: "royalty"}


def follow(purse: Purse) -> None:
    """Raises `Unmined` while a transaction of the wallet's is undecided."""
    with access.ready() as w3:
        bookmark = Bookmark.objects.first()
        is_current = bookmark and w3.eth.get_block("latest")["hash"].to_0x_hex() == bookmark.hash
        if not is_current or undecided(purse).exists():
            sync.sync()
        # In this order: whatever is signed from here on cannot be in the bookmark's block.
        bookmark = Bookmark.objects.all()[0]
        if late := undecided(purse, after=bookmark.number).first():
            raise sync.Unmined(late.complaint)
        found = list(_of_transactions(w3, purse))
        if not found and bookmark.hash == purse.block_hash:
            return
        has_sent = any(each.gas_wei > 0 for each in found)
        found += _of_payments(purse, bookmark.number)
        held = held_at(w3, purse, bookmark.number)
        found += _unexplained(held, books.total(found, purse.assets), has_sent)
        if node.block_hash(bookmark.number) != bookmark.hash:
            raise sync.Unmined("the chain is being reorganised")
    books.enter(purse, found, bookmark.number, bookmark.hash)


def held_at(w3: Web3, purse: Purse, block: BlockIdentifier) -> Assets:
    holder = purse.wallet.address
    usdc, weth = (
        contracts.read_number(token, "balanceOf(address)", holder, block=block) if token else 0
        for token in (purse.usdc_token, purse.weth_token)
    )
    return Assets(usdc, weth, w3.eth.get_balance(Web3.to_checksum_address(holder), block))


def transactions_of(purse: Purse) -> QuerySet[Transaction]:
    """Its wallet's own, and the operator's top-ups."""
    top_ups = Q(to=purse.wallet.address, wallet=Chain.current().operator)
    return Transaction.objects.filter(Q(wallet=purse.wallet) | top_ups)


def undecided(purse: Purse, after: int | None = None) -> QuerySet[Transaction]:
    later = Q() if after is None else Q(block_number__gt=after)
    return transactions_of(purse).filter(Q(state__in=Transaction.OPEN) | later)


def _of_transactions(w3: Web3, purse: Purse) -> Iterator[Movement]:
    """For one that a reorg has moved to another block, the difference from what was booked."""
    booked = dict(purse.movements.exclude(transaction=None).values_list("transaction", "source"))
    closed = transactions_of(purse).exclude(state__in=Transaction.OPEN).defer("data")
    for act in closed.order_by("pk"):
        if booked.get(act.pk) == act.block_hash:
            continue
        movement = _outcome(w3, purse, act)
        for earlier in purse.movements.filter(transaction=act):
            movement.order = ""
            for field in ("usdc", "weth", "ether", "gas_wei", "pool_fee"):
                setattr(movement, field, getattr(movement, field) - getattr(earlier, field))
        yield movement


def _outcome(w3: Web3, purse: Purse, act: Transaction) -> Movement:
    movement = Movement(transaction=act, source=act.block_hash)
    value_wei = act.value_wei if act.state == Transaction.State.MINED else 0
    if act.wallet_id != purse.wallet_id:
        movement.reason, movement.ether = "top_up", value_wei
        return movement
    movement.ether, movement.gas_wei = -value_wei, act.gas_cost_wei
    movement.reason, _, name = act.key.removeprefix(f"purse:{purse.pk}:").partition(":")
    if movement.reason not in ("swap", "withdrawal", "dues"):
        movement.reason = "gas"
    if act.state == Transaction.State.MINED:
        receipt = _receipt(w3, act)
        movement.usdc = _flow(receipt, purse.usdc_token, purse.wallet.address)
        movement.weth = _flow(receipt, purse.weth_token, purse.wallet.address)
    if movement.reason == "swap" and movement.weth:
        size = -movement.usdc if movement.weth > 0 else worth(-movement.weth, books.feed_price())
        movement.order, movement.pool_fee = name, size * uniswap.fee_tier() // 10**6
    return movement


def _receipt(w3: Web3, act: Transaction) -> TxReceipt:
    try:
        receipt = w3.eth.get_transaction_receipt(HexStr(act.hash))
        if receipt["blockHash"].to_0x_hex() == act.block_hash:
            return receipt
    except TransactionNotFound:
        pass
    raise sync.Unmined("the chain is being reorganised")


def _flow(receipt: TxReceipt, token: str, holder: str) -> int:
    net, ours = 0, int(holder, 16)
    for log in receipt["logs"]:
        if log["address"] == token and log["topics"][0] == _TRANSFER:
            sender, receiver = map(int.from_bytes, log["topics"][1:])
            net += int.from_bytes(log["data"]) * ((receiver == ours) - (sender == ours))
    return net


def _of_payments(purse: Purse, through: int) -> Iterator[Movement]:
    paid = Payment.objects.filter(
        receiver=purse.wallet.address, reason__in=_INCOME, kept=False
    ).filter(log__block_number__lte=through)
    for payment in paid.exclude(key__in=purse.movements.values("source")):
        yield Movement(
            reason=_INCOME[payment.reason],
            ether=payment.amount_wei,
            token_id=payment.token_id,
            source=payment.key,
        )


def _unexplained(held: Assets, booked: Assets, has_sent: bool) -> Iterator[Movement]:
    gaps = {name: getattr(held, name) - getattr(booked, name) for name in Assets._fields}
    if has_sent and gaps["ether"] < 0:
        # A rollup also charges for posting the transaction, which `gasUsed` leaves out.
        yield Movement(reason="gas", gas_wei=-gaps.pop("ether"))
    if gained := {name: gap for name, gap in gaps.items() if gap > 0}:
        yield Movement(reason="deposit", **gained)
    if lost := {name: gap for name, gap in gaps.items() if gap < 0}:
        yield Movement(reason="undone", **lost)
