"""Checks each purse against its Golem and the chain. Call it inside `setup.reachable_chain()`."""

from collections.abc import Iterator

from apps.chain.position_manager import PositionManager
from apps.chain.rpc import access, node
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.vault import Unanswered, Vault
from apps.common.consistent_reads import one_moment
from apps.golems import mind
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import Assets
from apps.purses import books, reconciling
from apps.purses.models import LIQUIDITY_UNIT, Arrival, Purse, Range


def problems() -> Iterator[str]:
    for purse in Purse.objects.stuck():
        cause = purse.trouble or "its transaction has not been mined"
        yield f"purse {purse.pk}: it has been stuck since {purse.stalled_at:%F %R} UTC: {cause}"
    for purse_id in list(Purse.objects.order_by("pk").values_list("pk", flat=True)):
        yield from (f"purse {purse_id}: {problem}" for problem in _problems_of(purse_id))


def _problems_of(purse_id: int) -> Iterator[str]:
    with one_moment():
        purse = Purse.objects.select_related("wallet").get(pk=purse_id)
        movements, state = list(purse.movements.all()), books.foresee(purse)
        waiting = Arrival.total(purse.arrivals.all())
        ranges = list(purse.ranges.filter(is_held=True))
    if len(movements) != purse.movement_count:
        yield f"it has {len(movements)} of its {purse.movement_count} movements"
    yield from _compare(purse, books.total(movements, Assets()), "by its movements")
    yield from _differ(
        "shares", purse.shares, sum(each.shares for each in movements), "by its movements"
    )
    if state and (wallet := mind.wallet_books(state)):
        yield from _compare(purse, wallet.assets, "in its Golem's ledger")
        yield from _differ("lent USDC", purse.lent, wallet.lent, "in its Golem's ledger")
        if wallet.ranges != {each.range_id: each.liquidity / LIQUIDITY_UNIT for each in ranges}:
            yield "its ranges are not those in its Golem's ledger"
    elif state:
        yield "its Golem keeps paper books"
    if purse.block_number is not None:
        yield from _chain_problems(purse, purse.block_number, waiting)
        if purse.vault_token or ranges:
            yield from _venue_problems(purse, ranges)


def _chain_problems(purse: Purse, block: int, waiting: Assets) -> Iterator[str]:
    try:
        with access.ready() as w3:
            held = reconciling.held_at(w3, purse, block) - waiting
            is_same_chain = node.block_hash(block) == purse.block_hash
    except NodeDown:
        # The node has forgotten that block's state. Since then, only we can have taken any out.
        with access.ready() as w3:
            held = Assets(
                *map(min, reconciling.held_at(w3, purse, "latest") - waiting, purse.assets)
            )
            is_same_chain = node.block_hash(block) == purse.block_hash
        if reconciling.undecided(purse, after=block).exists():
            return
    if is_same_chain:
        yield from _compare(purse, held, "on the chain")


def _venue_problems(purse: Purse, ranges: list[Range]) -> Iterator[str]:
    """At the newest block. Since its books' block, others can only have added to it."""
    found: list[str] = []
    holder = purse.wallet.address
    with access.ready():
        try:
            if purse.shares:
                held = min(purse.shares, Vault(purse.vault_token).shares_of(holder))
                found += _differ("shares", purse.shares, held, "on the chain")
        except Unanswered as silence:
            found.append(words.lower(str(silence)).rstrip("."))
        for each in ranges:
            manager = PositionManager(each.manager, purse.usdc_token, purse.weth_token)
            if manager.holder_of(each.token_id) != holder:
                found.append(f"the NFT of its range, {each.token_id}, is not in its wallet")
            else:
                held = min(each.liquidity, manager.position(each.token_id).liquidity)
                found += _differ("liquidity", each.liquidity, held, "on the chain")
    if not reconciling.undecided(purse, after=purse.block_number).exists():
        yield from found


def _compare(purse: Purse, found: Assets, where: str) -> Iterator[str]:
    for name, booked, other in zip(Assets._fields, purse.assets, found, strict=True):
        yield from _differ(name, booked, other, where)


def _differ(name: str, booked: int, other: int, where: str) -> Iterator[str]:
    if booked != other:
        yield f"it has {booked} units of {name} in its books, and {other} {where}"
