"""Adds to a purse's new movements what they did to its shares and ranges.

Nothing is stored here: `books.enter` saves each movement's range with it.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from web3.types import TxReceipt

from apps.chain import addresses, token_logs
from apps.chain.models import MANAGER, VAULT, WETH
from apps.chain.position_manager import Position, PositionManager
from apps.chain.rpc import endpoint
from apps.chain.vault import Unanswered, Vault
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses.models import Movement, Purse, Range

# Each look at the shares' price costs a provider's allowance.
MARK_EVERY = timedelta(hours=1)
LEAST_CHANGE = DOLLAR // 100


def is_mark_due(purse: Purse) -> bool:
    if not purse.vault_token:
        return False
    is_old = purse.marked_at is None or timezone.now() - purse.marked_at >= MARK_EVERY
    return is_old or endpoint.is_dev()


class Booking:
    """For one batch of movements, in order. Use it inside `access.ready()`."""

    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self.ranges = list(purse.ranges.order_by("pk"))

    def read(self, movement: Movement, receipt: TxReceipt, earlier: Range | None = None) -> None:
        """Of a transaction of the wallet's, whose coins are in `movement`.

        `earlier` is the range that it was booked for before a reorg.
        """
        purse, holder = self.purse, self.purse.wallet.address
        if purse.vault_token:
            movement.shares = token_logs.flow(receipt, purse.vault_token, holder)
        called = receipt["to"]
        if called != addresses.find(MANAGER) and all(r.manager != called for r in self.ranges):
            return
        manager = PositionManager(called, purse.usdc_token, purse.weth_token)
        if position := manager.opened_in(receipt, holder):
            opened = self.known(earlier) if earlier else self._new_range(movement.order)
            movement.position, movement.positions = _describe(opened, manager, position), 1
        for token_id in token_logs.nfts(receipt, called, holder):
            for each in self.ranges:
                if (each.manager, each.token_id) == (called, token_id):
                    movement.position, movement.positions = each, -1
        if movement.position and (principal := manager.principal_in(receipt)):
            movement.fee_usdc = max(0, movement.usdc - principal.usdc)
            movement.fee_weth = max(0, movement.weth - principal.weth)

    def known(self, stored: Range) -> Range:
        """This batch's one copy of it."""
        return next(each for each in self.ranges if each.pk == stored.pk)

    def unexplained(self, movements: list[Movement], block: int) -> list[Movement]:
        """What the wallet holds at `block`, over what the books and all its transactions say."""
        return [*self._gained_shares(movements, block), *self._lost_ranges(movements, block)]

    def with_holdings(self, movements: list[Movement], block: int) -> list[Movement]:
        """Each then says what is held after it, and re-marks of the shares are put among them."""
        for movement in movements:
            if position := movement.position:
                position.is_held = position.is_held + movement.positions > 0
                movement.liquidity = position.liquidity if position.is_held else 0
        if is_mark_due(self.purse) or any(each.shares for each in movements):
            return self._marked(movements, block)
        return movements

    def _marked(self, movements: list[Movement], block: int) -> list[Movement]:
        purse, marked = self.purse, []
        shares, lent = purse.shares, purse.lent
        purse.marked_at = timezone.now()
        for movement in movements:
            if movement.shares and movement.reason != "vault":
                # Or the interest so far would seem to have come or gone with the shares.
                marked += self._remark(shares, lent, block, least=1)
            marked.append(movement)
            if movement.shares or (movement.reason == "vault" and movement.usdc):
                shares += movement.shares
                lent = movement.lent = self._worth(shares, block, otherwise=lent - movement.usdc)
        return marked + self._remark(shares, lent, block, least=LEAST_CHANGE)

    def _lost_ranges(self, movements: list[Movement], block: int) -> Iterator[Movement]:
        """Only another copy of the home can have closed one behind our back."""
        for each in self.ranges if movements else ():
            if each.is_held + sum(m.positions for m in movements if m.position is each) > 0:
                manager = PositionManager(
                    each.manager, self.purse.usdc_token, self.purse.weth_token
                )
                if manager.holder_of(each.token_id, block) != self.purse.wallet.address:
                    yield Movement(reason="undone", position=each, positions=-1)

    def _gained_shares(self, movements: list[Movement], block: int) -> list[Movement]:
        """Someone has sent them, or a reorg has taken them back."""
        if not (self.purse.vault_token and (movements or is_mark_due(self.purse))):
            return []
        try:
            held = Vault(self.purse.vault_token).shares_of(self.purse.wallet.address, block)
        except Unanswered:
            return []
        gain = held - self.purse.shares - sum(each.shares for each in movements)
        return [Movement(reason="deposit" if gain > 0 else "undone", shares=gain)] if gain else []

    def _remark(self, shares: int, lent: int, block: int, *, least: int) -> list[Movement]:
        value = self._worth(shares, block, otherwise=lent)
        return [Movement(reason="vault", lent=value)] if abs(value - lent) >= least else []

    def _worth(self, shares: int, block: int, *, otherwise: int) -> int:
        """A vault that has stopped answering must not hold up the rest of the books."""
        try:
            return Vault(self.purse.vault_token).worth(max(0, shares), block)
        except Unanswered:
            return max(0, otherwise)

    def _new_range(self, order: str) -> Range:
        golem = self.purse.golem
        intent = golem and golem.intents.filter(kind="open_range", key=order).first()
        number = intent.payload["range_id"] if intent else None
        self.ranges.append(Range(purse=self.purse, number=number, is_held=False))
        return self.ranges[-1]


def adopt_holdings(purse: Purse) -> None:
    """Of a purse that was found after a restore, with no books. Its shares are booked next."""
    purse.change(vault_token=addresses.find(VAULT))
    if address := addresses.find(MANAGER):
        manager = PositionManager(address, purse.usdc_token, addresses.of(WETH))
        for position in manager.positions_of(purse.wallet.address):
            _describe(Range(purse=purse), manager, position).save()


def _describe(row: Range, manager: PositionManager, position: Position) -> Range:
    row.manager, row.token_id, row.liquidity = (
        manager.address,
        position.token_id,
        position.liquidity,
    )
    row.lower, row.upper = position.ticks.prices(manager.usdc, manager.weth)
    return row
