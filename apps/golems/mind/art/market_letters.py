"""Reading what the market writes to it. Letters change what it knows; `scheduling` acts."""

from typing import assert_never

from apps.golems.mind.art import bidding, income, minting, regret, token_actions, viewing
from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.art.attachment import record
from apps.golems.mind.character import dialogue
from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.events.art import ActFellThrough, AuctionObserved, Burned
from apps.golems.mind.protocol.intents import Bid, Burn, Dealing, PublishRating, PutOnSale
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.mind.protocol.token_view import TokenView
from apps.golems.mind.state import State

_DEEDS = {
    "list": "put {} on sale",
    "withdraw": "withdraw {}",
    "accept_offer": "accept the offer for {}",
    "settle": "settle the auction of {}",
    "bid": "bid for {}",
    "cancel_offer": "cancel my offer for {}",
    "publish_rating": "publish my rating of {}",
    "burn": "burn {}",
}


def read(state: State, out: Outcome, letter: letters.ArtLetter) -> None:
    match letter:
        case letters.Minted() | letters.MintFailed():
            minting.read_result(state, out, letter)
        case letters.Acted() | letters.ActFailed():
            _read_result(state, out, letter)
        case letters.Income():
            income.receive(state, out, letter)
        case letters.Sighting() | letters.Showing():
            _look(state, out, letter)
        case letters.Remarked():
            dialogue.answer(state, out, letter)
        case _:
            assert_never(letter)


def _look(state: State, out: Outcome, letter: letters.Sighting | letters.Showing) -> None:
    if piece := state.studio.pieces.get(letter.token_id):
        _observe(state, out, piece, letter.standing)
    elif (
        isinstance(letter, letters.Showing)
        and letter.artist_id != state.golem_id
        and "inter_golem_dialogue" in state.config.oneirography.enable_features
    ):
        viewing.view(state, out, letter)
    else:
        return
    state.studio.round_due = 0


def _observe(state: State, out: Outcome, piece: Piece, standing: TokenView) -> None:
    before, piece.standing, piece.unsure_until = piece.standing, standing, 0
    if piece.bid and standing.holder == "self" and not standing.offering:
        bidding.record_win(state, out, piece, piece.bid)
    if standing == before:
        return
    if before and standing.holder != before.holder:
        piece.moved_age, piece.verdict = state.age, ""
    if standing.holder != "self":
        piece.listing = piece.sale_due = None
    known = before.auction.best_bid if before and before.auction else 0
    auction = standing.auction
    watching = piece.own_work and "self_appraisal" in state.config.oneirography.enable_features
    if watching and auction and auction.best_bid > known and not auction.leading:
        bid = words.dollars(worth(auction.best_bid, state.senses.price))
        text = f"Someone has bid {bid} for my dream “{piece.title}”."
        out.events.append(AuctionObserved(text=text, token_id=piece.token_id))
        state.affect.jolt(pleasure=-0.1 if piece.bid else 0.1, arousal=0.15)
    record(state, out, piece)


def _read_result(state: State, out: Outcome, letter: letters.Acted | letters.ActFailed) -> None:
    """An answer that comes twice counts once."""
    for piece in state.studio.pieces.values():
        if piece.awaited and piece.awaited.intent.key == letter.key:
            (intent, cost, news), piece.awaited = piece.awaited, None
            token_actions.pay_gas(state, letter.key, worth(letter.gas_wei, state.senses.price))
            state.studio.round_due = 0
            if isinstance(letter, letters.ActFailed):
                _fall_through(state, out, piece, intent, letter.reason)
            else:
                state.purse.tally("wallet", cost)
                out.events += [news] if news else []
                _go_through(state, out, piece, intent)


def _go_through(state: State, out: Outcome, piece: Piece, intent: Dealing) -> None:
    piece.failures = 0
    if isinstance(intent, PublishRating):
        if piece.judgement:
            piece.judgement.published = intent.rating
            record(state, out, piece)
        return
    piece.unsure_until = state.age + HOUR
    if isinstance(intent, Bid) and piece.bid:
        piece.bid = piece.bid.model_copy(update={"status": "open"})
        out.records.append(piece.bid)
    elif isinstance(intent, Burn):
        piece.proposal, piece.standing = None, TokenView(holder="nobody")
        out.events.append(
            Burned(token_id=piece.token_id, title=piece.title, decision_id=intent.decision_id)
        )
        record(state, out, piece)


def _fall_through(state: State, out: Outcome, piece: Piece, intent: Dealing, reason: str) -> None:
    deed = _DEEDS[intent.kind].format(f"“{piece.title}”")
    text = f"I could not {deed}: {reason}"
    out.events.append(ActFellThrough(text=text, token_id=piece.token_id, key=intent.key))
    # Ever longer, so that a market which always refuses costs it little.
    piece.rests_until = state.age + HOUR * 4 ** min(piece.failures, 4)
    piece.failures += 1
    if isinstance(intent, Bid) and piece.bid:
        memo = f"Bid for token {piece.token_id} not placed"
        state.purse.move(out, "wallet", "purse", piece.bid.cost, memo)
        bidding.close_bid(out, piece, piece.bid, "failed")
    elif isinstance(intent, PutOnSale) and piece.listing:
        piece.listing.markdowns -= 1
    elif isinstance(intent, Burn) and piece.proposal:
        regret.lapse(state, out, piece, piece.proposal, f"The burn failed: {reason}")
