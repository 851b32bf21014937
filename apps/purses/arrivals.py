"""Money that others send to a purse. It waits here until its block is deep enough to count."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils import timezone
from web3 import Web3

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import guards
from apps.chain.indexing import confirmations
from apps.chain.models import Bookmark
from apps.chain.rpc import endpoint, log_queries, node, polling
from apps.chain.token_logs import TRANSFER_TOPIC
from apps.golems.mind.protocol.money import Assets
from apps.golems.mind.protocol.terms import DOLLAR
from apps.nfts.sales import Payment
from apps.purses.models import Arrival, Movement, Purse

# How far back the sender of a deposit is looked for. One that is not found is taken for the
# owner's, unless it is less than an owner would send.
MOST_BLOCKS = 2000
LEAST_UNTRACED = DOLLAR

_INCOME = {Payment.Reason.PROCEEDS.value: "sale", Payment.Reason.ROYALTY.value: "royalty"}


class SortedArrivals(NamedTuple):
    movements: list[Movement]  # what counts now
    waiting: list[Arrival]


def sort(
    w3: Web3, purse: Purse, gain: Assets, bookmark: Bookmark, *, has_sent: bool
) -> SortedArrivals:
    """`gain` is what the wallet holds at the bookmark, over what its own transactions explain."""
    sales = list(_sales(purse, bookmark))
    gain -= Arrival.total(sales)
    stored = list(purse.arrivals.filter(reason="deposit").order_by("pk"))
    deposits = [each for each in stored if _still_stands(each, bookmark)]
    movements = []
    if has_sent and (fee_wei := Arrival.total(deposits).ether - gain.ether) > 0:
        # The chain has charged a fee that its receipt does not show.
        movements.append(Movement(reason="gas", gas_wei=fee_wei))
        gain = gain._replace(ether=gain.ether + fee_wei)
    if min(gain - Arrival.total(deposits)) < 0:
        deposits = []  # so that what has gone is first taken from what was never counted
    rest = (gain - Arrival.total(deposits))._asdict()
    if gained := {name: amount for name, amount in rest.items() if amount > 0}:
        since = [each.after_block for each in stored if each not in deposits]
        deposits.append(
            Arrival(
                reason="deposit",
                after_block=min([*since, purse.block_number or 0]),
                block_number=bookmark.number,
                block_hash=bookmark.hash,
                **gained,
            )
        )
    if lost := {name: amount for name, amount in rest.items() if amount < 0}:
        guards.check_sole_copy(node.call)  # or it is another copy's doing, and no loss
        movements.append(Movement(reason="undone", **lost))

    deep_enough, waiting = confirmations.deep_enough(bookmark.number), []
    for arrival in (*sales, *deposits):
        counted = _movements_of(w3, purse, arrival) if arrival.block_number <= deep_enough else []
        movements += counted
        if not counted:
            waiting.append(arrival)
    return SortedArrivals(movements, waiting)


def _sales(purse: Purse, bookmark: Bookmark) -> Iterator[Arrival]:
    paid = Payment.objects.filter(receiver=purse.wallet.address, reason__in=_INCOME, kept=False)
    paid = paid.filter(log__block_number__lte=bookmark.number).select_related("log")
    for payment in paid.exclude(key__in=purse.movements.values("source")):
        yield Arrival(
            reason=_INCOME[payment.reason],
            ether=payment.amount_wei,
            token_id=payment.token_id,
            source=payment.key,
            block_number=payment.log.block_number,
        )


def _still_stands(deposit: Arrival, bookmark: Bookmark) -> bool:
    is_reached = deposit.block_number <= bookmark.number
    return is_reached and node.known_hash(deposit.block_number) == deposit.block_hash


def _movements_of(w3: Web3, purse: Purse, arrival: Arrival) -> list[Movement]:
    """Empty while the node has yet to say who sent it."""
    owners = _owners_part(w3, purse, arrival) if arrival.usdc else 0
    if owners is None:
        return []
    both = [
        Movement(
            reason=arrival.reason,
            usdc=owners,
            weth=arrival.weth,
            ether=arrival.ether,
            token_id=arrival.token_id,
            source=arrival.source,
        ),
        Movement(reason="gift", usdc=arrival.usdc - owners),
    ]
    return [each for each in both if each.usdc or each.weth or each.ether]


def _owners_part(w3: Web3, purse: Purse, deposit: Arrival) -> int | None:
    first = max(deposit.after_block, deposit.block_number - MOST_BLOCKS) + 1
    topics = [TRANSFER_TOPIC.to_0x_hex(), None, f"0x{purse.wallet.address[2:].lower():0>64}"]
    swaps = set(purse.wallet.transactions.values_list("hash", flat=True))
    owners = {int(address, 16) for address in (purse.payout, *addresses_of(purse.owner))}
    traced = by_owner = 0
    for log in log_queries.fetch(w3, [purse.usdc_token], first, deposit.block_number, topics):
        if log["transactionHash"].to_0x_hex() not in swaps:
            traced += (amount := int.from_bytes(log["data"]))
            by_owner += amount if int.from_bytes(log["topics"][1]) in owners else 0
    if (untraced := deposit.usdc - traced) > 0:
        if not endpoint.is_dev() and timezone.now() - deposit.seen_at < polling.LONGEST_LAG:
            return None
        by_owner += untraced if untraced >= LEAST_UNTRACED else 0
    return min(by_owner, deposit.usdc)
