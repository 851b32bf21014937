"""Returning what was sent to a till in any way but as a payment."""

from apps.bazaar.models import PracticeWallet
from apps.chain.models import Dispatch, Wallet
from apps.chain.sending import dispatch, stray_tokens, treasury
from apps.common.errors import Refusal
from apps.knowledge.models import Payment


def return_stray(
    till_address: str, *, token: str | None, to: str, token_id: int | None = None
) -> Dispatch:
    """With no `token`, its ether. While an earlier return is on its way, this gives that one."""
    till = _find(till_address)
    if earlier := till.dispatches.filter(state=Dispatch.State.PENDING).first():
        return earlier
    key = f"till:{till.pk}:{till.dispatches.count()}"
    if token is None:
        return treasury.sweep(key=key, wallet=till, to=to)
    payments = Payment.objects.filter(till=till)
    before = payments.count(), payments.exclude(due_at=None).count()
    call = stray_tokens.transfer(till, token, to=to, token_id=token_id)
    if before != (payments.count(), 0):
        raise Refusal("a sale is passing through that till: try again when its seller is paid")
    return dispatch.send(key=key, wallet=till, calls=[call], funded=True)


def _find(address: str) -> Wallet:
    """A till outlives its listing, so it is known as a wallet that has no other use."""
    unused = Wallet.objects.filter(is_purse=False, chain=None, golem=None)
    unused = unused.exclude(pk__in=PracticeWallet.objects.values("wallet"))
    if till := unused.filter(address=address).first():
        return till
    raise Refusal(f"{address} is not a till of this portal's")
