"""Money leaving a purse: to its owner, and as dues to the operator. Nobody else is ever paid.

Each function takes one step with the books level, and is True if it did anything.
"""

from datetime import timedelta

from django.utils import timezone

from apps.chain import dispatch, purse_switch, sync, treasury
from apps.chain.calls import Call
from apps.chain.endpoint import NodeDown
from apps.chain.models import Dispatch, Transaction
from apps.common.errors import Refusal
from apps.golems.mind.terms import DOLLAR
from apps.golems.models import Intent
from apps.purses import books, gas
from apps.purses.models import Purse, Withdrawal

# Less is not worth its gas.
LEAST_DUES = 5 * DOLLAR
# The ether goes last, since passing on the tokens takes gas.
LONGEST_WAIT_FOR_TOKENS = timedelta(minutes=10)


def pay_withdrawal(purse: Purse) -> bool:
    wanted = purse.withdrawals.filter(is_pending=True).order_by("pk").first()
    if wanted is None:
        return False
    key = purse.key("withdrawal", f"request-{wanted.pk}")
    if act := Transaction.objects.filter(key=key).first():
        failed = act.state in Transaction.FAILED
        _conclude(wanted, f"Its transaction was {act.state}." if failed else "")
        return True
    try:
        if not gas.top_up(purse, gas.TRANSFER):
            # Rent and gas may have taken a little of it since it was asked for.
            if (amount := min(wanted.amount, books.standing(purse).cash)) <= 0:
                raise Refusal("The purse no longer has the cash.")
            _send(purse, key, purse.usdc_token, purse.payout, amount)
    except NodeDown:
        raise
    except Refusal as refusal:
        _conclude(wanted, str(refusal))
    return True


def pay_dues(purse: Purse) -> bool:
    if (dues := min(books.standing(purse).dues, purse.usdc)) < LEAST_DUES:
        return False
    if not gas.top_up(purse, gas.TRANSFER):
        _send_dues(purse, dues)
    return True


def refund(purse: Purse) -> bool:
    """Everything, and whatever arrives later."""
    try:
        if _refund_tokens(purse):
            return True
    except gas.TooPoor:
        _note_emptied(purse)  # of all that is worth sending
        raise
    if _passes_tokens_on(purse):
        return False
    if _refund_ether(purse):
        return True
    _note_emptied(purse)
    return False


def _refund_tokens(purse: Purse) -> bool:
    dues = max(0, min(books.standing(purse).dues, purse.usdc))
    transfers = sum(map(bool, (purse.weth, dues, purse.usdc - dues)))
    if not transfers:
        return False
    # A life's own refund never fails for want of gas. Later dust cannot drain the operator.
    if gas.top_up(
        purse, transfers * gas.TRANSFER, insist=bool(purse.golem and not purse.emptied_at)
    ):
        return True
    if purse.weth:
        _send(purse, purse.key("withdrawal"), purse.weth_token, purse.payout, purse.weth)
    elif purse.usdc > dues:
        _send(purse, purse.key("withdrawal"), purse.usdc_token, purse.payout, purse.usdc - dues)
    else:
        _send_dues(purse, dues)
    return True


def _passes_tokens_on(purse: Purse) -> bool:
    if not (purse.golem and purse.closed_at):
        return False
    bequest = purse.golem.intents.filter(kind="bequeath", status=Intent.Status.DONE)
    return timezone.now() - purse.closed_at < LONGEST_WAIT_FOR_TOKENS and not bequest.exists()


def _refund_ether(purse: Purse) -> bool:
    """Once for each arrival, since the sweep leaves the change from its own gas."""
    # Not in SQL: amounts are text there, and a collation may pass over a minus sign.
    arrivals = [each.number for each in purse.movements.all() if each.ether > 0]
    if not (purse.ether and arrivals):
        return False
    name = purse.key("withdrawal", f"ether-{arrivals[-1]}-")
    tries = purse.wallet.dispatches.filter(key__startswith=name)
    if tries.filter(state=Dispatch.State.DONE).exists():
        return False
    key = f"{name}{tries.filter(state=Dispatch.State.FAILED).count()}"
    sweep = dispatch.deliver(treasury.sweep(key=key, wallet=purse.wallet, to=purse.payout))
    if sweep.is_pending:
        raise sync.Unmined(sweep.trouble)
    if sweep.state == Dispatch.State.FAILED:
        _note_emptied(purse)  # its wallet may refuse ether for good
        raise Refusal(f"Its ether could not be sent back: {sweep.trouble}")
    return True


def _send_dues(purse: Purse, dues: int) -> None:
    _send(purse, purse.key("dues"), purse.usdc_token, purse_switch.dues_address(), dues)


def _send(purse: Purse, key: str, token: str, to: str, amount: int) -> None:
    sync.send(
        key, purse.wallet, Call.of(token, "transfer(address,uint256)", to, amount, purpose="")
    )


def _conclude(withdrawal: Withdrawal, trouble: str) -> None:
    Withdrawal.objects.filter(pk=withdrawal.pk).update(is_pending=False, trouble=trouble)


def _note_emptied(purse: Purse) -> None:
    if purse.emptied_at is None:
        purse.change(emptied_at=timezone.now())
