"""Whether the market may take money, and what people have to spend. It loads no web3."""

from typing import NamedTuple
from uuid import uuid4

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of, practice_wallet_of
from apps.chain import guards, usdc
from apps.chain.models import Chain
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.mind.protocol.terms import DOLLAR

GRANT = 100 * DOLLAR
GIFTS = Limit(10, "gifts of practice USDC", "a day")


class UsdcBalance(NamedTuple):
    address: str
    is_held: bool  # by the portal, as a practice wallet is
    balance: int | None  # None while the node is down
    awaits_grant: bool


def check_open(*parties: str) -> None:
    """Before money is asked for or taken. Paying a seller what is owed does not ask."""
    if reason := closed_because():
        raise Refusal(reason)
    guards.check_real_money(*parties)


def closed_because() -> str:
    """As much as can be told without asking the node. Empty if it is open."""
    try:
        usdc.address()
    except Refusal:
        return "The market is closed: this portal has no USDC."
    if guards.signing_stopped_at():
        return "The market is closed: the operator has stopped all signing."
    objection = next(guards.objections(), None)
    return f"The market is closed to real money: {objection}." if objection else ""


def balances_of(user: User) -> list[UsdcBalance]:
    """On the dev chain, each is given practice USDC when it is first looked into."""
    practice = practice_wallet_of(user)
    held = practice.address if practice else None
    return [
        UsdcBalance(
            address, address == held, awaits_grant=_grant(address), balance=_balance(address)
        )
        for address in addresses_of(user)
    ]


def give_practice_usdc(user: User, address: str) -> None:
    GIFTS.spend(user.pk)
    usdc.faucet(key=f"practice-usdc:{uuid4().hex}", to=address, amount=GRANT)


def _grant(address: str) -> bool:
    if not (endpoint.is_dev() and Chain.objects.exists()) or closed_because():
        return False
    return usdc.faucet(key=f"practice-usdc:{address}", to=address, amount=GRANT).is_pending


def _balance(address: str) -> int | None:
    try:
        return usdc.balance_of(address)
    except Refusal:
        return None
