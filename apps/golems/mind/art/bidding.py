"""Narcissus: bidding for its own dreams, and by the same formula for other Golems'."""

from typing import Literal

from apps.golems.mind.art import token_actions, wishes
from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.art.attachment import attachment_to, record, valuation
from apps.golems.mind.protocol.events.art import Acquired, BidPlaced
from apps.golems.mind.protocol.intents import Bid, CancelOffer, Settle
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import PlacedBid
from apps.golems.mind.protocol.terms import DAY, MINUTE
from apps.golems.mind.protocol.token_view import TokenView
from apps.golems.mind.state import State
from apps.golems.mind.trading import venues

Route = Literal["bid", "offer", "buy"]

OFFER_STANDS = DAY

_OFFER_LOCK = 10 * MINUTE  # the Bazaar's is five
_BEFORE_MISSING = DAY  # it does not ask at once for what it has just sold
_BETWEEN_OFFERS = 4 * DAY  # for one piece
_ENJOYED_FOR = 2 * DAY  # then it sells another's work on
_MOVED = 0.4  # the least attachment to another's work that it acts on


def _may_bid(state: State, piece: Piece) -> bool:
    config = state.config.oneirography
    return (
        config.self_appraisal.allow_bids
        and venues.side_of(state).simulated  # an on-chain purse has ether only for gas
        and "self_appraisal" in config.enable_features
        and (piece.own_work or "inter_golem_dialogue" in config.enable_features)
    )


def review_own_bid(state: State, out: Outcome, piece: Piece, standing: TokenView) -> None:
    """Cancel an offer that cannot win or has stood too long, and collect what it has won."""
    key, auction = token_actions.next_key(state), standing.auction
    if standing.offering:
        stood = state.age - (piece.bid_age or 0)
        hopeless = auction or standing.holder != "other" or not _may_bid(state, piece)
        if stood >= (_OFFER_LOCK if hopeless else OFFER_STANDS):
            token_actions.attempt(state, out, piece, CancelOffer(key=key, token_id=piece.token_id))
    elif auction and auction.leading and auction.is_over(out.at):
        token_actions.attempt(state, out, piece, Settle(key=key, token_id=piece.token_id))


def consider(state: State, out: Outcome, piece: Piece, standing: TokenView) -> None:
    """Bid for a piece that another holds, or Ignore it. Either way its page says why."""
    route: Route = "bid" if standing.auction else "offer" if piece.own_work else "buy"
    objection = _objection(state, piece, standing, route, out.at)
    verdict = objection or _place(state, out, piece, standing, route)
    if verdict != piece.verdict:
        if not piece.bid:
            state.cage.permit("ignore", state.tick)
        piece.verdict = verdict
        record(state, out, piece)


def _book(piece: Piece, route: Route) -> str:
    """It has one bid a day in each, so that an idle offer never costs it an auction."""
    return route if piece.own_work else "others"


def _objection(
    state: State, piece: Piece, standing: TokenView, route: Route, at: int
) -> str | None:
    if standing.holder == "owner":
        return "My owner has it, and I never bid for what my owner holds or sells."
    if not _may_bid(state, piece):
        return "I am not allowed to bid."
    if standing.auction and not standing.auction.takes_bids(at):
        return "Its auction is not taking bids."
    if route == "buy" and standing.price is None:
        return "It is not for sale."
    if not piece.own_work and state.clocks.rank >= 2:
        return "I cannot spare money for another's work."
    if route == "offer" and not standing.for_sale and state.age < piece.moved_age + _BEFORE_MISSING:
        return "I do not miss it yet."
    if route == "offer" and piece.bid_age and state.age < piece.bid_age + _BETWEEN_OFFERS:
        return "I asked for it lately, and did not get it."
    if state.age < state.studio.bids_due.get(_book(piece, route), 0):
        return "I have made my bid for today."
    return wishes.objection_to_bidding(state, piece, at)


def _place(state: State, out: Outcome, piece: Piece, standing: TokenView, route: Route) -> str:
    attachment = attachment_to(state, piece)
    value = wishes.amount_to_bid(state, piece, attachment)
    wei = token_actions.to_wei(state, value)
    if standing.auction:
        least = standing.auction.least_bid
    else:
        least = standing.least_offer if route == "offer" else standing.price or 0
    if value < token_actions.FLOOR or not (piece.own_work or attachment.score >= _MOVED):
        return "It does not move me enough."
    if wei < least:
        return "It would take more than it is worth to me, and I never round up."
    if route == "buy":
        wei = least
    intent = Bid(
        key=token_actions.next_key(state),
        token_id=piece.token_id,
        route=route,
        wei=wei,
        most_value=standing.with_fee(wei),
        own_work=piece.own_work,
    )
    cost = worth(intent.most_value, state.senses.ether_price)
    news = BidPlaced(
        token_id=piece.token_id,
        title=piece.title,
        route=route,
        value=worth(wei, state.senses.ether_price),
        own_work=piece.own_work,
        attachment=round(attachment.score, 3),
        reason=attachment.reason,
    )
    if not token_actions.attempt(state, out, piece, intent, cost=cost, news=news):
        return "With its fee and gas, a bid would pass what I may spend today."
    state.purse.move(out, "purse", "wallet", cost, f"Bid for token {piece.token_id}")
    state.studio.bids_due[_book(piece, route)] = state.age + DAY
    piece.bid_age = state.age
    piece.bid = PlacedBid(
        id=state.bump("bid"),
        at=out.at,
        key=intent.key,
        token_id=piece.token_id,
        own_work=piece.own_work,
        route=route,
        wei=wei,
        value_wei=intent.most_value,
        cost=cost,
        attachment=attachment,
    )
    out.records.append(piece.bid)
    if value > valuation(state, attachment):
        return "I want this memory, so I have bid above my valuation."
    return "I want it, at its price." if route == "buy" else "I have bid what it is worth to me."


def close_bid(out: Outcome, piece: Piece, bid: PlacedBid, status: str) -> None:
    out.records.append(bid.model_copy(update={"status": status}))
    piece.bid, piece.verdict = None, ""


def record_win(state: State, out: Outcome, piece: Piece, bid: PlacedBid) -> None:
    state.purse.move(out, "wallet", "collection", bid.cost, f"Won token {piece.token_id}")
    close_bid(out, piece, bid, "won")
    piece.paid = bid.cost
    piece.sale_due = None if piece.own_work else state.age + _ENJOYED_FOR
    out.events.append(Acquired(token_id=piece.token_id, title=piece.title, own_work=piece.own_work))
    state.affect.jolt(pleasure=0.4, dominance=0.2)
