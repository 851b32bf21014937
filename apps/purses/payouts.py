"""Money leaving a purse: to its owner, and as dues to the operator. Nobody else is ever paid.

Each function takes one step with the books up to date, and is True if it did anything.
"""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from apps.chain import purse_switch, sync
from apps.chain.calls import Call
from apps.chain.models import Dispatch, Priority, Transaction
from apps.chain.position_manager import PositionManager
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import dispatch, signer, stray_tokens, treasury
from apps.common.errors import Refusal
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Intent
from apps.purses import books, gas
from apps.purses.models import Purse, Request
from apps.purses.venues import leaving

# Less is not worth its gas.
LEAST_DUES = 5 * DOLLAR
# The ether goes last, since passing on the tokens takes gas.
LONGEST_WAIT_FOR_TOKENS = timedelta(minutes=10)


class Payout(NamedTuple):
    act: str  # as in a transaction's key
    name: str
    call: Call
    most_gas: int = gas.TRANSFER

    def obstacle(self, purse: Purse) -> str:
        """Asked before gas is bought, since USDC can be paused, or can bar an address."""
        try:
            signer.try_call(purse.wallet, self.call)
        except signer.Reverts as refusal:
            return self.explain(refusal)
        return ""

    def send(self, purse: Purse, key: str) -> None:
        try:
            sync.send(key, purse.wallet, self.call)
        except signer.Reverts as refusal:
            raise Refusal(self.explain(refusal)) from refusal

    def explain(self, refusal: signer.Reverts) -> str:
        return f"{self.name} cannot be sent just now: the token says “{refusal.reason}”."


def switch_wallet(purse: Purse) -> bool:
    """To the one that its owner has named: when the wait is over, or the old one is refused."""
    if not (purse.next_payout and purse.next_payout_at):
        return False
    if timezone.now() < purse.next_payout_at and not _only_the_new_one_takes_money(purse):
        return False
    unchanged = Purse.objects.filter(pk=purse.pk, next_payout=purse.next_payout)
    unchanged.update(payout=purse.next_payout, next_payout="", next_payout_at=None)
    return True


def pay_withdrawal(purse: Purse) -> bool:
    wanted = purse.withdrawals.filter(is_pending=True).order_by("pk").first()
    if wanted is None:
        return False
    key = purse.key("withdrawal", f"request-{wanted.pk}")
    if _is_concluded(wanted, key):
        return True
    try:
        if leaving.recall_for(purse, wanted):
            return True
        # Rent and gas may have taken a little of it since it was asked for.
        if (amount := min(wanted.amount, books.balances(purse).cash)) <= 0:
            raise Refusal("The purse no longer has the cash.")
        _send_or_top_up(purse, key, _usdc(purse, amount), Priority.ESSENTIAL)
    except NodeDown:
        raise
    except Refusal as refusal:
        wanted.conclude(str(refusal))
    return True


def return_stray(purse: Purse) -> bool:
    wanted = purse.strays.filter(is_pending=True).order_by("pk").first()
    if wanted is None:
        return False
    key = purse.key("stray", f"request-{wanted.pk}")
    if _is_concluded(wanted, key):
        return True
    try:
        call = stray_tokens.transfer(
            purse.wallet, wanted.token, to=purse.payout, token_id=wanted.token_id
        )
        if not gas.top_up(purse, gas.needed_by(purse, call)):
            sync.send(key, purse.wallet, call)
    except NodeDown:
        raise
    except gas.TooPoor:
        # It stays first in line, so ether that is sent for it is not refunded before it.
        purse.strays.filter(pk=wanted.pk).update(trouble="Send the wallet a little ether for gas.")
        return False
    except Refusal as refusal:
        wanted.conclude(str(refusal))
    return True


def pay_dues(purse: Purse) -> bool:
    if (dues := min(books.balances(purse).dues, purse.usdc)) < LEAST_DUES:
        return False
    _send_or_top_up(purse, purse.key("dues"), _dues(purse, dues), Priority.USUAL)
    return True


def refund(purse: Purse) -> bool:
    """Everything, and whatever arrives later. What cannot go holds back nothing else."""
    obstacles = {each: each.obstacle(purse) for each in _owed(purse)}
    is_blocked = any(why for each, why in obstacles.items() if each.act == "withdrawal")
    try:
        if _refund_tokens(purse, [each for each, why in obstacles.items() if not why]):
            return True
        if _passes_tokens_on(purse):
            return False
        if _refund_ether(purse):
            return True
    except (gas.TooPoor, _EtherRefused):
        if not is_blocked:
            _note_emptied(purse)  # of all that can be sent, perhaps for good
        raise
    if not is_blocked and not purse.arrivals.exists():
        _note_emptied(purse)
    if why := next(filter(None, obstacles.values()), ""):
        raise Refusal(f"{why} It is tried again until it goes.")
    return False


class _EtherRefused(Refusal):
    pass


def _owed(purse: Purse) -> list[Payout]:
    dues = max(0, min(books.balances(purse).dues, purse.usdc))
    owed = []
    if purse.weth:
        call = _transfer(purse.weth_token, purse.payout, purse.weth)
        owed.append(Payout("withdrawal", "Its WETH", call))
    if purse.shares:
        call = _transfer(purse.vault_token, purse.payout, purse.shares)
        owed.append(Payout("withdrawal", "Its shares in the vault", call, gas.NFT_TRANSFER))
    for held in purse.ranges.filter(is_held=True).order_by("pk"):
        manager = PositionManager(held.manager, purse.usdc_token, purse.weth_token)
        call = manager.transfer(held.token_id, holder=purse.wallet.address, to=purse.payout)
        owed.append(Payout("withdrawal", "Its range", call, gas.NFT_TRANSFER))
    if purse.usdc > dues:
        owed.append(_usdc(purse, purse.usdc - dues))
    if dues:
        owed.append(_dues(purse, dues))
    return owed


def _refund_tokens(purse: Purse, transfers: list[Payout]) -> bool:
    if not transfers:
        return False
    # A life's own refund never fails for want of gas. Later dust cannot drain the operator.
    insist = bool(purse.golem and not purse.emptied_at)
    most_gas = sum(each.most_gas for each in transfers)
    if not gas.top_up(purse, most_gas, Priority.ESSENTIAL, insist=insist):
        transfers[0].send(purse, purse.key(transfers[0].act))
    return True


def _passes_tokens_on(purse: Purse) -> bool:
    if not (purse.golem and purse.closed_at):
        return False
    bequest = purse.golem.intents.filter(kind="bequeath", status=Intent.Status.DONE)
    return timezone.now() - purse.closed_at < LONGEST_WAIT_FOR_TOKENS and not bequest.exists()


def _refund_ether(purse: Purse) -> bool:
    """Once for each arrival, since a rollup leaves the change from its fee."""
    # Not in SQL: amounts are text there, and a collation may pass over a minus sign.
    arrivals = [each.number for each in purse.movements.all() if each.ether > 0]
    if purse.ether <= 0 or not arrivals:
        return False
    name = purse.key("withdrawal", f"ether-{arrivals[-1]}-")
    tries = purse.wallet.dispatches.filter(key__startswith=name)
    if tries.filter(state=Dispatch.State.DONE).exists():
        return False
    key = f"{name}{tries.filter(state=Dispatch.State.FAILED).count()}"
    sweep = treasury.sweep(key=key, wallet=purse.wallet, to=purse.payout, most_wei=purse.ether)
    if dispatch.deliver(sweep).is_pending:
        raise sync.Unmined(sweep.trouble)
    if sweep.state == Dispatch.State.FAILED:
        raise _EtherRefused(f"Its ether could not be sent back: {sweep.trouble}")
    return True


def _only_the_new_one_takes_money(purse: Purse) -> bool:
    def takes_money(address: str) -> bool:
        calls = _transfer(purse.usdc_token, address, 0), Call(address)
        return not any(signer.would_revert(purse.wallet, call) for call in calls)

    return not takes_money(purse.payout) and takes_money(purse.next_payout)


def _usdc(purse: Purse, amount: int) -> Payout:
    return Payout("withdrawal", "Its USDC", _transfer(purse.usdc_token, purse.payout, amount))


def _dues(purse: Purse, amount: int) -> Payout:
    call = _transfer(purse.usdc_token, purse_switch.dues_address(), amount)
    return Payout("dues", "Its dues", call)


def _transfer(token: str, to: str, amount: int) -> Call:
    return Call.of(token, "transfer(address,uint256)", to, amount, purpose="")


def _send_or_top_up(purse: Purse, key: str, transfer: Payout, priority: str) -> None:
    if obstacle := transfer.obstacle(purse):
        raise Refusal(obstacle)
    if not gas.top_up(purse, gas.TRANSFER, priority):
        transfer.send(purse, key)


def _is_concluded(request: Request, key: str) -> bool:
    """The books are up to date, so a transaction that was signed for it is decided."""
    if act := Transaction.objects.filter(key=key).first():
        failed = act.state in Transaction.FAILED
        request.conclude(f"Its transaction was {act.state}." if failed else "")
    return act is not None


def _note_emptied(purse: Purse) -> None:
    if purse.emptied_at is None:
        purse.change(emptied_at=timezone.now())
