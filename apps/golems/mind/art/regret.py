"""Regret: the Golem proposes a burn, and only its owner can bring one about."""

from apps.golems.mind.art import token_actions
from apps.golems.mind.art.art_state import Piece, Subject
from apps.golems.mind.art.attachment import record, trusts
from apps.golems.mind.learning import recording
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.confidence import INVALIDATED, trust_in
from apps.golems.mind.protocol.events.art import BurnProposed, Kept
from apps.golems.mind.protocol.events.learning import WarningFormed
from apps.golems.mind.protocol.intents import Burn
from apps.golems.mind.protocol.limits import SHAMEFUL
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Decision, Origin
from apps.golems.mind.protocol.terms import DAY, Setting
from apps.golems.mind.state import State
from apps.golems.mind.trading import approvals

DISTANCE_TICKS = 500

_ONCE_PRIZED = 0.8
_REFUSED = "owner_disagreed"
_REFUSAL_CONFIDENCE = 0.8
_MOST_LENIENCY = 0.3
_MOST_PENDING = 3
_AFTER_A_LAPSE = DAY


def ticks_apart(state: State, subject: Subject) -> int:
    """How long it has been out of the phase that it dreamed in, without a break."""
    if state.clocks.phase == subject.phase:
        return 0
    return state.tick - state.studio.left_phase.get(subject.phase, state.tick)


def _objection(state: State, piece: Piece) -> str | None:
    """Why it may not be burned, now. Its rating and its distance are judged once, to propose."""
    config, subject = state.config.oneirography, piece.subject
    if not (config.self_appraisal.allow_burns and "self_appraisal" in config.enable_features):
        return "Burns were turned off."
    if not (piece.standing and piece.held):
        return "The token has left my hands."
    if piece.on_sale:
        return "The token is on sale."
    if not subject.edges or max(trusts(state, "causal_link", subject.edges)) >= INVALIDATED:
        return "The evidence recovered: prices have borne its line out again."
    return None


def is_outgrown(state: State, piece: Piece) -> bool:
    """Whether a low rating is all that a new proposal lacks."""
    return (
        not (piece.proposal or piece.spared or piece.awaited)
        and state.age >= piece.next_proposal
        and ticks_apart(state, piece.subject) >= DISTANCE_TICKS
        and not _objection(state, piece)
    )


def propose(state: State, out: Outcome, piece: Piece) -> None:
    judgement, subject = piece.judgement, piece.subject
    pending = sum(decision.action == "burn" for decision in state.cage.decisions)
    if not judgement or judgement.rating >= SHAMEFUL or pending >= _MOST_PENDING:
        return
    lines = words.listed([cues.traced(claim) for claim in subject.edges])
    reason = f"Prices have refuted the {'line' if len(subject.edges) == 1 else 'lines'} {lines}."
    fates = [
        f"{cues.title(claim)}: " + (f"confidence {trust:.0%}." if trust else "struck out.")
        for claim, trust in zip(
            subject.edges, trusts(state, "causal_link", subject.edges), strict=True
        )
    ]
    piece.proposal = Decision(
        id=state.bump("decision"),
        at=out.at,
        action="burn",
        question=f"May I burn “{piece.title}”?",
        evidence=(
            f"I rate it {judgement.rating:.2f}, under {SHAMEFUL}. I am now under"
            f" {INVALIDATED:.0%} sure of every cause that its dream traced."
            f" {' '.join(fates)} I dreamed it in"
            f" {subject.phase.title()}, and have been out of that phase for"
            f" {ticks_apart(state, subject):,} ticks."
        ),
        value=piece.token_id,
        token_id=piece.token_id,
        reason=reason,
        edge_ids=subject.edge_ids,
        expires_at=None,
    )
    piece.sale_due = None
    if judgement.best >= _ONCE_PRIZED:
        state.bump("prized_regrets")
    news = BurnProposed(
        text=f"{piece.proposal.question} {reason} {standing_offer(state, piece)}".rstrip(),
        token_id=piece.token_id,
        decision_id=piece.proposal.id,
        reason=reason,
    )
    approvals.queue(state, out, piece.proposal, news)
    record(state, out, piece)


def standing_offer(state: State, piece: Piece) -> str:
    """What a burn would forgo. Empty if nothing."""
    if not (piece.standing and piece.standing.best_offer):
        return ""
    offer = words.dollars(worth(piece.standing.best_offer, state.senses.price))
    return f"Someone has offered {offer} for it."


def read_decision(state: State, out: Outcome, decision: Decision) -> None:
    """An approved burn waits for the tick's round, which checks its grounds once more."""
    piece = state.studio.pieces[decision.value]
    if decision.status == "approved":
        piece.proposal, state.studio.round_due = decision, 0
        return
    piece.proposal, piece.spared = None, True
    setting = piece.subject.setting
    text = (
        f"My owner disagreed with my assessment of token #{piece.token_id}, “{piece.title}”."
        " I will judge work like it more gently."
    )
    entry = recording.add_entry(
        state,
        out,
        "warning",
        f"My owner spared “{piece.title}”",
        text,
        Origin(kind="token", id=piece.token_id),
        status="active",
        confidence=_REFUSAL_CONFIDENCE,
        regime=setting.regime,
        situation=setting.situation,
        tags=(_REFUSED, f"token:{piece.token_id}", *setting.cues),
    )
    out.events.append(WarningFormed(text=text, entry_id=entry.id, confidence=entry.confidence))
    record(state, out, piece)


def leniency(state: State, subject: Subject) -> float:
    """Each refusal adds to a rating by how alike the two dreams are, and fades as Warnings do."""
    weight = 0.0
    for entry in state.grimoire.entries.values():
        if _REFUSED in entry.tags:
            about = tuple(tag for tag in entry.tags if tag in cues.CUES)
            spared = Setting(entry.regime, entry.situation, about)
            weight += subject.setting.similarity(spared) * trust_in(entry, state.age)
    return _MOST_LENIENCY * min(1.0, weight)


def follow_up(state: State, out: Outcome, piece: Piece, proposal: Decision) -> None:
    if objection := _objection(state, piece):
        lapse(state, out, piece, proposal, objection)
    elif proposal.status == "approved" and not piece.awaited:
        burn = Burn(
            key=token_actions.next_key(state),
            token_id=piece.token_id,
            decision_id=proposal.id,
            reason=proposal.reason,
        )
        token_actions.attempt(state, out, piece, burn, approval=proposal)


def lapse(state: State, out: Outcome, piece: Piece, proposal: Decision, note: str) -> None:
    """The approval goes with the proposal: a later burn needs a new one."""
    piece.proposal, piece.next_proposal = None, state.age + _AFTER_A_LAPSE
    if proposal.status == "pending":
        approvals.settle(state, out, proposal, "lapsed", note)
    else:
        out.records.append(proposal.model_copy(update={"note": note}))
        text = f"I had leave to burn “{piece.title}”, and have not. {note}"
        out.events.append(Kept(text=text, token_id=piece.token_id))
    record(state, out, piece)
