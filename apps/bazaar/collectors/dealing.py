"""Making a deal: choosing its wallet, pricing it, and sending it."""

from typing import NamedTuple
from uuid import UUID

from apps.accounts.models import User
from apps.bazaar.collectors import holders, orders
from apps.bazaar.collectors.balances import WalletBalance
from apps.bazaar.collectors.deals import BillLine, Deal, Take
from apps.chain import browser_wallets
from apps.chain.amounts import in_eth
from apps.chain.calls import Call
from apps.common.errors import Refusal
from apps.nfts import sales
from apps.nfts.models import Standing


class Quote(NamedTuple):
    deal: Deal
    wallet: WalletBalance
    calls: list[Call]
    bill: list[BillLine]


def wallet_for(
    user: User,
    kind: type[Deal],
    standing: Standing,
    wallets: list[WalletBalance],
    *,
    named: str | None = None,
    usual: str = "",
) -> WalletBalance:
    """The only one that may sign, or else the one named, the usual one or the first."""
    # Taking a token needs a wallet to put it in. Answering for a Golem needs none.
    may_stand_in = kind.for_golems and (wallets or kind is not Take)
    if may_stand_in and (golem := holders.golem_holding(user, standing)):
        return WalletBalance(golem.wallet.address, golem.wallet, None, golem)
    named = getattr(standing, kind.signer, "") or named
    by_address = {wallet.address: wallet for wallet in wallets}
    if not wallets:
        raise Refusal("You need a wallet for this. Link one in My Collection.")
    if named and named not in by_address:
        raise Refusal("Only the wallet that it belongs to can do this, and that is not yours.")
    return by_address.get(named or usual, wallets[0])


def quote(deal: Deal, wallet: WalletBalance) -> Quote:
    """Refuses a deal that the contract would, or that the wallet cannot pay for."""
    trader = sales.trader(wallet.address)
    calls = deal.calls(trader)
    cost = sum(call.value_wei for call in calls)
    if cost and wallet.balance_wei is not None and cost >= wallet.balance_wei:
        raise Refusal(
            f"That takes {in_eth(cost)} and gas, and this wallet has {in_eth(wallet.balance_wei)}."
        )
    return Quote(deal, wallet, calls, deal.bill(trader))


def send(user: User, quote: Quote, *, ticket: UUID) -> list[Call]:
    """Order it from a wallet that the portal holds. Gives any calls left for a browser to send."""
    deal, wallet, calls, _ = quote
    if wallet.awaits_grant:
        raise Refusal("This wallet's practice ether is still on its way. Try again in a moment.")
    if not wallet.held:
        browser_wallets.show_time()
        return calls
    orders.place(
        user,
        wallet.held,
        ticket=ticket,
        token_id=deal.standing.pk,
        summary=deal.summary(),
        calls=calls,
        funded=wallet.golem is not None,
    )
    return []
