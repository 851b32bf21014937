"""Selling what it holds. Its feelings set the terms, and time wears the price down."""

from apps.golems.mind.art import token_actions
from apps.golems.mind.art.art_state import OpenSale, Piece
from apps.golems.mind.art.attachment import attachment_to, valuation
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.art import Kept, Listed
from apps.golems.mind.protocol.intents import AcceptOffer, PutOnSale, Settle, Withdraw
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from apps.golems.mind.protocol.token_view import SaleKind, TokenView
from apps.golems.mind.state import State

PATIENCE = 3 * DAY

_DECISIVE = 0.3
_FIRST_MARKDOWN, _BETWEEN_MARKDOWNS = DAY, 12 * HOUR
_NEAR_ENOUGH = 0.8  # of its price, for an offer


def sale_kind(state: State) -> SaleKind:
    dominance = state.affect.pad.dominance
    if dominance > _DECISIVE:
        return "scheduled_auction"
    return "reserve_auction" if dominance < -_DECISIVE else "price"


def reserve(state: State) -> int:
    if state.clocks.phase == "terminal":
        return token_actions.FLOOR
    base = micro(state.config.oneirography.base_reserve_usd)
    return max(
        token_actions.FLOOR,
        round(base * (1 + state.affect.pad.pleasure) * (1.5 if state.alarms else 1)),
    )


def duration(state: State) -> int:
    base = state.config.oneirography.base_auction_hours * HOUR
    return round(base * (1 - 0.5 * abs(state.affect.pad.arousal)) / (2 if state.alarms else 1))


def keep_or_sell(state: State, out: Outcome, piece: Piece) -> None:
    """It keeps every second dream, until it is too poor to."""
    if state.bump("pictures") % 2 or state.clocks.economic < 0.25:
        piece.sale_due = state.age
    else:
        text = f"I will keep “{piece.title}” for myself."
        out.events.append(Kept(text=text, token_id=piece.token_id))


def advance_sale(state: State, out: Outcome, piece: Piece, standing: TokenView) -> None:
    key, token_id, auction = token_actions.next_key(state), piece.token_id, standing.auction
    if auction and auction.ends_at is not None:
        if auction.is_over(out.at):
            token_actions.attempt(state, out, piece, Settle(key=key, token_id=token_id))
        return
    if not auction and _tempted(state, piece, standing):
        accept = AcceptOffer(key=key, token_id=token_id, wei=standing.best_offer)
        token_actions.attempt(state, out, piece, accept)
        return
    if piece.sale_due is not None and state.age >= piece.sale_due:
        piece.sale_due, piece.listing = (
            None,
            OpenSale(state.age, token_actions.to_wei(state, reserve(state))),
        )
    if piece.listing and state.age - piece.listing.since >= PATIENCE:
        piece.listing = None
        text = f"Nobody has wanted “{piece.title}” in {words.span(PATIENCE)}. I will keep it."
        out.events.append(Kept(text=text, token_id=token_id))
    if piece.listing:
        _list(state, out, piece, piece.listing, standing)
    elif standing.for_sale:
        token_actions.attempt(state, out, piece, Withdraw(key=key, token_id=token_id))


def _tempted(state: State, piece: Piece, standing: TokenView) -> bool:
    if not standing.best_offer:
        return False
    if standing.price is not None:
        return standing.best_offer >= _NEAR_ENOUGH * standing.price
    least = max(valuation(state, attachment_to(state, piece)), reserve(state))
    return worth(standing.best_offer, state.senses.price) >= least


def _list(state: State, out: Outcome, piece: Piece, listing: OpenSale, standing: TokenView) -> None:
    markdowns = max(0, (state.age - listing.since - _FIRST_MARKDOWN) // _BETWEEN_MARKDOWNS + 1)
    if markdowns <= listing.markdowns:
        return
    wei = listing.opening_wei
    if markdowns:
        wei = wei * 8 * 9 ** (markdowns - 1) // 10**markdowns
    floor = token_actions.to_wei(state, token_actions.FLOOR)
    if wei <= floor and standing.for_sale:
        return  # not worth the gas
    intent = PutOnSale(
        key=token_actions.next_key(state),
        token_id=piece.token_id,
        sale=sale_kind(state),
        wei=max(wei, floor, 1),
        seconds=duration(state),
    )
    news = Listed(
        token_id=piece.token_id,
        title=piece.title,
        sale=intent.sale,
        value=worth(intent.wei, state.senses.price),
        emotion=state.affect.emotion,
        again=listing.markdowns >= 0,
    )
    if token_actions.attempt(state, out, piece, intent, news=news):
        listing.markdowns = markdowns
