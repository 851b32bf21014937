"""When art gets its turn: on news and every hour, at the end of a dream, and at death."""

from apps.golems.mind.art import (
    bidding,
    minting,
    painting,
    rating,
    regret,
    selling,
    token_actions,
    wishes,
)
from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.protocol.intents import Burn
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Dream
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.mind.protocol.token_view import TokenView
from apps.golems.mind.state import State


def close_hour(state: State) -> None:
    token_actions.ease_gas_allowance(state)
    state.purse.drop_old_pledges(state.age)


def review_pieces(state: State, out: Outcome) -> None:
    """Look over every piece, newest first, and do at most one thing about each."""
    state.studio.round_due = state.age + HOUR
    wishes.ask_about_one(state, out)
    for piece in reversed(state.studio.pieces.values()):
        if piece.proposal:
            if not _is_burning(piece):
                regret.follow_up(state, out, piece, piece.proposal)
        elif piece.standing and piece.is_ready(state.age):
            _deal(state, out, piece, piece.standing)


def _is_burning(piece: Piece) -> bool:
    return piece.awaited is not None and isinstance(piece.awaited.intent, Burn)


def _deal(state: State, out: Outcome, piece: Piece, standing: TokenView) -> None:
    if standing.offering or (standing.auction and standing.auction.leading):
        bidding.review_own_bid(state, out, piece, standing)
    elif piece.held:
        selling.advance_sale(state, out, piece, standing)
    elif not (piece.burned or piece.bid or state.dream):
        bidding.consider(state, out, piece, standing)


def consolidate(
    state: State, out: Outcome, dream: Dream, cues: tuple[str, ...], new_edges: int
) -> None:
    if "self_appraisal" in state.config.oneirography.enable_features:
        rating.review(state, out)
    if painting.choose(state, dream, new_edges):
        subject = painting.subject_of(state, dream, cues)
        minting.request(state, f"dream-{dream.id}", "dream", dream.title, subject)
    state.studio.round_due = 0


def settle_at_death(state: State, out: Outcome) -> None:
    """At death its questions lapse, and what it has out on bids becomes its owner's."""
    for piece in state.studio.pieces.values():
        if piece.proposal and not _is_burning(piece):
            regret.lapse(state, out, piece, piece.proposal, "I died first.")
        if piece.bid:
            memo = f"Bid for token {piece.token_id} bequeathed"
            state.purse.move(out, "wallet", "owner", piece.bid.cost, memo)
            bidding.close_bid(out, piece, piece.bid, "bequeathed")
