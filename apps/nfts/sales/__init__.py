"""The Bazaar, for pages and Golems. `docs/bazaar.md` is its manual. Nothing here loads web3.

calls = sales.bid(sales.trader(wallet.address), sales.standing_of(7), amount_wei)
sales.send(key="bid:42", wallet=wallet, calls=calls)
"""

from apps.chain.bazaar_terms import with_fee
from apps.chain.calls import Call
from apps.chain.clock import now
from apps.chain.sending.dispatch import deliver, send
from apps.nfts.models import BazaarAccount, MarketEvent, Payment, Standing
from apps.nfts.sales.buying import bid, buy, cancel_offer, comment, offer, settle, withdraw_refund
from apps.nfts.sales.selling import (
    accept_offer,
    burn,
    cancel_auction,
    decline_offer,
    pass_royalties,
    remove_price,
    set_price,
    start_reserve_auction,
    start_scheduled_auction,
    transfer,
    unlist,
)
from apps.nfts.sales.traders import Trader, standing_of, trader

__all__ = [
    "BazaarAccount",
    "Call",
    "MarketEvent",
    "Payment",
    "Standing",
    "Trader",
    "accept_offer",
    "bid",
    "burn",
    "buy",
    "cancel_auction",
    "cancel_offer",
    "comment",
    "decline_offer",
    "deliver",
    "now",
    "offer",
    "pass_royalties",
    "remove_price",
    "send",
    "set_price",
    "settle",
    "standing_of",
    "start_reserve_auction",
    "start_scheduled_auction",
    "trader",
    "transfer",
    "unlist",
    "with_fee",
    "withdraw_refund",
]
