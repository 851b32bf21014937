"""Bringing a purse's books up to date with the chain.

Our own transactions are booked from their receipts. `arrivals` explains whatever else has changed.
"""

from django.db.models import Q, QuerySet
from web3 import Web3
from web3.types import BlockIdentifier, TxReceipt

from apps.chain import contracts, sync, token_logs, uniswap
from apps.chain.models import Bookmark, Chain, Transaction
from apps.chain.rpc import access, endpoint, node, receipts
from apps.chain.sending import outbox
from apps.golems.mind.protocol.intents import ORDER_KINDS
from apps.golems.mind.protocol.money import Assets, worth
from apps.purses import arrivals, books
from apps.purses.models import Movement, Purse, Range
from apps.purses.venues.booking import Booking

# By the act that a transaction's key names. Any other only costs gas.
_REASONS = {
    "swap": "swap",
    "withdrawal": "withdrawal",
    "dues": "dues",
    **dict.fromkeys(("lend", "recall", "leave_vault"), "vault"),
    **dict.fromkeys(("open_range", "close_range", "leave_range"), "range"),
}
_AMOUNTS = (
    *("usdc", "weth", "ether", "gas_wei", "pool_fee"),
    *("shares", "positions", "fee_usdc", "fee_weth"),
)


def follow(purse: Purse) -> None:
    """Raises `Unmined` while a transaction of the wallet's is undecided."""
    with access.ready() as w3:
        latest = w3.eth.get_block("latest")
        number, block_hash = latest["number"], latest["hash"].to_0x_hex()
        is_quiet = not (undecided(purse).exists() or purse.arrivals.exists() or _unbooked(purse))
        if is_quiet and block_hash == purse.block_hash:
            return
        # Most looks find nothing new, and they need no logs read.
        if is_quiet and not endpoint.is_dev() and held_at(w3, purse, number) == purse.assets:
            books.enter(purse, _with_venues(Booking(purse), [], number), [], number, block_hash)
            return
        if undecided(purse).exists() or not Bookmark.objects.filter(hash=block_hash).exists():
            sync.sync()
        # In this order: whatever is signed from here on cannot be in the bookmark's block.
        bookmark = Bookmark.objects.all()[0]
        if late := undecided(purse, after=bookmark.number).first():
            raise sync.Unmined(late.complaint)
        if bookmark.number < min(number, purse.block_number or 0):
            raise sync.Unmined("the portal is catching up with the chain")
        venues = Booking(purse)
        own = [_difference(w3, purse, act, venues) for act in _unbooked(purse)]
        gain = held_at(w3, purse, bookmark.number) - books.total(own, purse.assets)
        has_sent = any(each.gas_wei > 0 for each in own)
        others, waiting = arrivals.sort(w3, purse, gain, bookmark, has_sent=has_sent)
        movements = _with_venues(venues, own + others, bookmark.number)
        if node.block_hash(bookmark.number) != bookmark.hash:
            raise sync.Unmined("the chain is being reorganised")
    books.enter(purse, movements, waiting, bookmark.number, bookmark.hash)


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


def _with_venues(venues: Booking, movements: list[Movement], block: int) -> list[Movement]:
    return venues.with_holdings(movements + venues.unexplained(movements, block), block)


def _unbooked(purse: Purse) -> list[Transaction]:
    """With those that a reorg has moved to another block since they were booked."""
    booked = dict(purse.movements.exclude(transaction=None).values_list("transaction", "source"))
    closed = transactions_of(purse).exclude(state__in=Transaction.OPEN).defer("data")
    return [act for act in closed.order_by("pk") if booked.get(act.pk) != act.block_hash]


def _difference(w3: Web3, purse: Purse, act: Transaction, venues: Booking) -> Movement:
    """What it did, less whatever is booked for it already."""
    booked = list(purse.movements.filter(transaction=act).select_related("position"))
    position = next((each.position for each in booked if each.position), None)
    movement = _outcome(w3, purse, act, venues, position)
    for earlier in booked:
        movement.order = ""
        for field in _AMOUNTS:
            setattr(movement, field, getattr(movement, field) - getattr(earlier, field))
    moved_coins, moved_holdings = (
        movement.usdc or movement.weth,
        movement.shares or movement.positions,
    )
    if position and not movement.position:
        movement.position = venues.known(position)
    if not (moved_coins or moved_holdings):
        if movement.reason in ("vault", "range"):
            movement.reason = "gas"
        if movement.position:
            movement.position.save(update_fields=["token_id"])  # which a reorg can change
        movement.position = None
    elif moved_holdings and movement.reason == "gas":
        movement.reason = "withdrawal"  # as a stray token
    return movement


def _outcome(
    w3: Web3, purse: Purse, act: Transaction, venues: Booking, earlier: Range | None
) -> Movement:
    movement = Movement(transaction=act, source=act.block_hash)
    value_wei = act.value_wei if act.state == Transaction.State.MINED else 0
    if act.wallet_id != purse.wallet_id:
        movement.reason, movement.ether = "top_up", value_wei
        return movement
    movement.ether, movement.gas_wei = -value_wei, act.gas_cost_wei
    deed, _, name = act.key.removeprefix(f"purse:{purse.pk}:").partition(":")
    movement.reason = _REASONS.get(deed, "gas")
    if act.state == Transaction.State.MINED:
        receipt = _receipt(w3, act)
        movement.usdc = token_logs.flow(receipt, purse.usdc_token, purse.wallet.address)
        movement.weth = token_logs.flow(receipt, purse.weth_token, purse.wallet.address)
        movement.order = name if deed in ORDER_KINDS else ""
        venues.read(movement, receipt, earlier)
    if movement.reason == "swap" and movement.weth:
        size = -movement.usdc if movement.weth > 0 else worth(-movement.weth, books.feed_price())
        movement.pool_fee = size * uniswap.fee_tier() // 10**6
    return movement


def _receipt(w3: Web3, act: Transaction) -> TxReceipt:
    if receipt := receipts.sealed(w3, act.hash):
        if receipt["blockHash"].to_0x_hex() == act.block_hash:
            return receipt
        outbox.reopen(Transaction.objects.filter(pk=act.pk, block_hash=act.block_hash))
    raise sync.Unmined("the chain is being reorganised")
