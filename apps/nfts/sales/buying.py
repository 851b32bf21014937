"""What anyone but the seller can do. Each gives the calls to send, or says why it cannot be."""

from apps.chain import bazaar_terms
from apps.chain.amounts import exact_eth
from apps.chain.calls import Call
from apps.chain.models import ZERO_ADDRESS as ETHER
from apps.nfts.models import Standing
from apps.nfts.sales.checks import check_amount, check_unburned, need
from apps.nfts.sales.traders import Trader

Stage = Standing.Stage


def offer(by: Trader, token: Standing, amount_wei: int) -> list[Call]:
    check_unburned(token)
    check_amount(amount_wei)
    need(by.address != token.seller, "This token is yours already.")
    least = token.least_offer_wei
    need(amount_wei >= least, f"The next offer must be at least {exact_eth(least)}.")
    signature = "offer(address,uint256,address,uint256,bool)"
    return [_pay(by, token, signature, amount_wei, False, purpose="Make the offer")]


def cancel_offer(by: Trader, token: Standing) -> list[Call]:
    need(by.address == token.offerer, "You have no offer on this token.")
    need(
        by.now >= (token.offer_unlocks_at or 0),
        f"An offer must stand for {bazaar_terms.OFFER_LOCK_SECONDS // 60} minutes"
        " before it is cancelled.",
    )
    signature = "cancelOffer(address,uint256,address)"
    return [Call.of(by.bazaar, signature, by.series, token.pk, ETHER, purpose="Cancel the offer")]


def buy(by: Trader, token: Standing, amount_wei: int) -> list[Call]:
    """`amount_wei` is the price that the buyer saw, so that nobody pays one that has changed."""
    need(token.stage(by.now) == Stage.PRICED, "This token is not for sale at a price.")
    need(by.address != token.seller, "This token is yours already.")
    need(amount_wei == token.price_wei, f"The price is now {exact_eth(token.price_wei or 0)}.")
    signature = "buy(address,uint256,address,uint256)"
    return [_pay(by, token, signature, amount_wei, purpose="Buy the token")]


def bid(by: Trader, token: Standing, amount_wei: int) -> list[Call]:
    stage = token.stage(by.now)
    need(token.auction and (token.in_escrow or token.approved), "This token is not at auction.")
    need(by.address != token.seller, "You cannot bid in your own auction.")
    need(stage != Stage.SCHEDULED, "The auction has not started.")
    need(stage != Stage.ENDED, "The auction has ended.")
    check_amount(amount_wei)
    least = token.least_bid_wei or 0
    need(amount_wei >= least, f"The next bid must be at least {exact_eth(least)}.")
    signature = "bid(address,uint256,address,uint256)"
    return [_pay(by, token, signature, amount_wei, purpose="Place the bid")]


def settle(by: Trader, token: Standing) -> list[Call]:
    need(token.auction, "This token is not at auction.")
    need(token.stage(by.now) == Stage.ENDED, "The auction has not ended.")
    signature = "settleAuction(address,uint256)"
    return [Call.of(by.bazaar, signature, by.series, token.pk, purpose="Settle the auction")]


def withdraw_refund(by: Trader) -> list[Call]:
    need(by.owed_wei, "The Bazaar owes you nothing.")
    return [Call.of(by.bazaar, "withdrawPayments(address)", by.address, purpose="Withdraw")]


def comment(by: Trader, token: Standing, text: str) -> list[Call]:
    need(text.strip(), "A comment cannot be empty.")
    # A lone surrogate, which JSON can carry, has no UTF-8.
    encoded = text.encode(errors="replace")
    most = bazaar_terms.LONGEST_COMMENT_BYTES
    need(len(encoded) <= most, f"A comment may have {most:,} bytes, and this has {len(encoded):,}.")
    signature = "comment(address,uint256,string)"
    return [Call.of(by.bazaar, signature, by.series, token.pk, encoded.decode(), purpose="Comment")]


def _pay(
    by: Trader, token: Standing, signature: str, amount_wei: int, *rest: bool, purpose: str
) -> Call:
    arguments = (by.series, token.pk, ETHER, amount_wei, *rest)
    value_wei = bazaar_terms.with_fee(amount_wei)
    return Call.of(by.bazaar, signature, *arguments, value_wei=value_wei, purpose=purpose)
