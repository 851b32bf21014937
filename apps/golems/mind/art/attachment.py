"""What a piece is worth to the Golem, and the record of it that pages read."""

from typing import Literal

from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.art.token_actions import to_wei
from apps.golems.mind.learning.grimoire import resonance
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Artwork, Attachment
from apps.golems.mind.protocol.terms import Claim, EntryType, Setting, clamp
from apps.golems.mind.state import State

MOST_PIECES = 40

_STILL_ACTIVE = 0.5


def present_setting(state: State) -> Setting:
    return Setting(state.senses.regime, state.senses.situation(), state.study.cues)


def trusts(state: State, kind: EntryType, claims: tuple[Claim, ...]) -> list[float]:
    """Its confidence in each claim: 0 for one that it has struck out, or never held."""
    held = {
        entry.claim: trust_in(entry, state.age)
        for entry in state.grimoire.entries.values()
        if entry.type == kind and entry.claim in claims
    }
    return [held.get(claim, 0.0) for claim in claims]


def attachment_to(state: State, piece: Piece) -> Attachment:
    subject = piece.subject
    active = sum(trust > _STILL_ACTIVE for trust in trusts(state, "causal_link", subject.edges))
    return Attachment(
        similarity=round(present_setting(state).similarity(subject.setting), 4),
        discovery=round(active / max(1, len(subject.edges)), 4),
        resonance=round(clamp(resonance(state.affect.pad, subject.pad)), 4),
    )


def valuation(state: State, attachment: Attachment) -> int:
    fraction = state.config.oneirography.self_appraisal.max_bid_fraction
    return int(attachment.score * fraction * state.nav)


def record(state: State, out: Outcome, piece: Piece) -> None:
    attachment, judgement = attachment_to(state, piece), piece.judgement
    value = valuation(state, attachment)
    out.records.append(
        Artwork(
            id=piece.token_id,
            at=piece.at,
            title=piece.title,
            own_work=piece.own_work,
            dream_id=piece.subject.dream_id,
            status=_status(piece),
            appraised_at=out.at,
            attachment=attachment,
            bid_fraction=state.config.oneirography.self_appraisal.max_bid_fraction,
            nav=state.nav,
            valuation=value,
            valuation_wei=to_wei(state, value),
            verdict=piece.verdict,
            rating=judgement.rating if judgement else None,
            published_rating=judgement.published if judgement else None,
            wish=piece.wish,
        )
    )


def _status(piece: Piece) -> Literal["kept", "listed", "proposed", "elsewhere", "burned"]:
    if not piece.held:
        return "burned" if piece.burned else "elsewhere"
    if piece.proposal:
        return "proposed"
    return "listed" if piece.standing and piece.standing.for_sale else "kept"


def keep_in_mind(state: State, piece: Piece) -> None:
    """To make room it forgets a piece, but never one with money or a question riding on it."""
    pieces = state.studio.pieces
    idle = [each for each in pieces.values() if not (each.bid or each.proposal)]
    if len(pieces) >= MOST_PIECES and idle:
        del pieces[min(idle, key=_claim_on_memory).token_id]
    pieces[piece.token_id] = piece


def _claim_on_memory(piece: Piece) -> tuple[bool, ...]:
    dealing = piece.held and (piece.on_sale or piece.sale_due is not None)
    return bool(piece.awaited), dealing, not piece.burned and (piece.own_work or piece.held)
