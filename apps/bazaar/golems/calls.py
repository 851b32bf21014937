"""Turns what a Golem means to do into calls, checked against the chain as it now stands."""

from apps.bazaar.golems.burning import check_approval
from apps.bazaar.golems.viewpoint import Viewpoint
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal
from apps.golems.mind.protocol import intents
from apps.golems.models import Golem
from apps.nfts import sales

# Time for the transaction to be mined first. On the dev chain, the clock waits for it.
SCHEDULING_NOTICE_SECONDS = 300


def calls_for(golem: Golem, act: intents.Act) -> list[sales.Call]:
    by, token = sales.trader(golem.wallet.address), sales.standing_of(act.token_id)
    match act:
        case intents.PutOnSale():
            return _listing(by, token, act)
        case intents.Withdraw():
            return sales.unlist(by, token)
        case intents.AcceptOffer():
            return sales.accept_offer(by, token, act.wei)
        case intents.Settle():
            return sales.settle(by, token) if token.auction else []  # anyone may have been first
        case intents.Bid():
            _check_bid(golem, token, act)
            return {"bid": sales.bid, "offer": sales.offer, "buy": sales.buy}[act.route](
                by, token, act.wei
            )
        case intents.CancelOffer():
            return sales.cancel_offer(by, token)
        case intents.Burn():
            check_approval(golem, act.token_id, act.decision_id)
            return sales.burn(by, token)
    raise Refusal(f"The portal does not know how to {type(act).__name__}.")


def _listing(by: sales.Trader, token: sales.Standing, act: intents.PutOnSale) -> list[sales.Call]:
    if act.sale == "price":
        return sales.set_price(by, token, act.wei)
    if act.sale == "reserve_auction":
        return sales.start_reserve_auction(by, token, act.wei, act.seconds)
    starts_at = by.now + SCHEDULING_NOTICE_SECONDS
    return sales.start_scheduled_auction(by, token, act.wei, act.seconds, starts_at)


def _check_bid(golem: Golem, token: sales.Standing, act: intents.Bid) -> None:
    if golem.wallet.is_purse:
        raise Refusal("An on-chain purse holds ether only for gas.")
    if not endpoint.is_dev():
        raise Refusal("Its purse is paper, and ether on this chain is real.")
    if Viewpoint(golem).holder_of(token) != "other":
        raise Refusal("It may not bid on what it or its owner holds.")
    if sales.with_fee(act.wei) > act.most_value:
        raise Refusal("With the fee, the bid is more than its PolicyCage allowed.")
