"""Sending USDC to a purse from its owner's wallet."""

from uuid import UUID, uuid4

from apps.bazaar.collectors import balances
from apps.chain import browser_wallets, usdc
from apps.chain.calls import Call
from apps.chain.models import Dispatch, Wallet
from apps.chain.sending import dispatch
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses import owner_actions
from apps.purses.models import Purse

FAUCET_DOLLARS = 1_000
GIFTS = Limit(20, "gifts of practice USDC", "a day")


def deposit(purse: Purse, *, amount: int, ticket: UUID) -> Dispatch | Call | None:
    """A practice wallet's dispatch, or a call for a browser wallet to send. None for a repeat."""
    if purse.closed_at:
        raise Refusal("This purse is closed.")
    owner_actions.check_funding(purse.payout)
    key = f"{_key_prefix(purse)}{ticket}"
    if Dispatch.objects.filter(key=key).exists():
        return None
    if amount > (balance := usdc.balance_of(purse.payout)):
        raise Refusal(f"Your wallet holds {words.dollars(balance)} of USDC.")
    owner_actions.MOVES.spend(purse.owner_id)
    call = usdc.transfer(purse.wallet.address, amount, purpose=f"Send {words.dollars(amount)}")
    if held := practice_wallet(purse):
        return dispatch.send(key=key, wallet=held, calls=[call], funded=True)
    browser_wallets.show_time()
    return call


def give_practice_usdc(purse: Purse) -> None:
    """To its owner's wallet."""
    GIFTS.spend(purse.owner_id)
    balances.grant(purse.payout)  # for its gas
    usdc.faucet(key=f"faucet:{uuid4()}", to=purse.payout, amount=FAUCET_DOLLARS * DOLLAR)


def practice_wallet(purse: Purse) -> Wallet | None:
    return Wallet.objects.filter(address=purse.payout).first()


def last_deposit(purse: Purse, wallet: Wallet) -> Dispatch | None:
    return wallet.dispatches.filter(key__startswith=_key_prefix(purse)).last()


def _key_prefix(purse: Purse) -> str:
    return f"deposit:{purse.pk}:"
