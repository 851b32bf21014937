"""The Curator's review of its own dreams, made as each new one is consolidated."""

from apps.golems.mind.art import regret, token_actions
from apps.golems.mind.art.art_state import Assessment, Judgement, Piece, Subject
from apps.golems.mind.art.attachment import record, trusts
from apps.golems.mind.character.rationale import Reasons, explain, feeling_for
from apps.golems.mind.learning import recording
from apps.golems.mind.learning.grimoire import resonance
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.art import Rated
from apps.golems.mind.protocol.intents import PublishRating
from apps.golems.mind.protocol.letters import Answer
from apps.golems.mind.protocol.limits import SHAMEFUL
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Origin, Rating
from apps.golems.mind.protocol.terms import clamp
from apps.golems.mind.state import State

MATERIAL = 0.2  # a rating that is this far from the published one is published

_REVIEWED = 3  # in one dream, besides any that it may be coming to regret
_NOTICEABLE = 0.1
# All that a model's opinion can add to a rating, however often it is asked.
_NUDGES = {"worse": -0.1, "same": 0.0, "better": 0.1}
_OPINIONS = {
    "worse": "you like it less than your notes do",
    "same": "your notes are fair to it",
    "better": "you like it more than your notes do",
}


def assess(state: State, subject: Subject) -> Assessment:
    guesses = {held.hypothesis.claim: held.hypothesis.confidence for held in state.study.staged}
    insights = zip(subject.ideas, trusts(state, "insight", subject.ideas), strict=True)
    pad = state.affect.pad
    return Assessment(
        edges=trusts(state, "causal_link", subject.edges),
        ideas=[max(trust, guesses.get(claim, 0.0)) for claim, trust in insights],
        # Two lived moods seldom resonate under two thirds, so that is where the scale begins.
        feeling=clamp(3 * resonance(pad, subject.pad) - 2 + 0.3 * pad.pleasure),
        leniency=regret.leniency(state, subject),
    )


def review(state: State, out: Outcome) -> None:
    works = [piece for piece in state.studio.pieces.values() if piece.own_work and not piece.burned]
    works.sort(key=_last_rated)
    for place, piece in enumerate(works):
        doubted = regret.is_outgrown(state, piece)
        # The rating that its owner was asked on stands until the question is closed.
        if doubted or (place < _REVIEWED and not piece.proposal):
            rate(state, out, piece)
        if doubted:
            regret.propose(state, out, piece)
    _publish(state, out, works)


def _last_rated(piece: Piece) -> tuple[bool, int]:
    return piece.proposal is not None, piece.judgement.age if piece.judgement else -1


def rate(state: State, out: Outcome, piece: Piece) -> None:
    assessment, last = assess(state, piece.subject), piece.judgement
    if last and not _has_moved(last.rating, assessment.nudged(last.nudge)):
        last.age = state.age
        return
    reasons = explain(state, piece, assessment)
    _write(state, out, piece, assessment, reasons)
    facts = f"I painted my dream “{piece.title}”. {reasons.rationale}"
    model_questions.ask(state, out, "rating", facts, number=piece.token_id, choices=_OPINIONS)


def take_opinion(state: State, out: Outcome, token_id: int, answer: Answer) -> None:
    piece = state.studio.pieces.get(token_id)
    if piece and not (piece.burned or piece.proposal):
        assessment = assess(state, piece.subject)
        reasons = Reasons(
            words.voiced(answer.text, answer.voice), feeling_for(state, piece, assessment)
        )
        _write(state, out, piece, assessment, reasons, _NUDGES[answer.choice])


def _write(
    state: State,
    out: Outcome,
    piece: Piece,
    assessment: Assessment,
    reasons: Reasons,
    nudge: float = 0.0,
) -> None:
    state.cage.permit("rate", state.tick)
    rating, last, rationale = assessment.nudged(nudge), piece.judgement, reasons.rationale
    text = f"I rate it {rating:.2f}. {rationale}"
    if last:
        entry = state.grimoire.entries[last.entry_id]
        state.grimoire.revise(out, entry, text=text, rating=rating, pad=state.affect.pad)
    else:
        entry = recording.add_entry(
            state,
            out,
            "art_impression",
            f"Rating “{piece.title}”",
            text,
            Origin(kind="token", id=piece.token_id),
            status="active",
            rating=rating,
            tags=("self_rating", f"token:{piece.token_id}"),
        )
    published, best = (last.published, max(last.best, rating)) if last else (None, rating)
    piece.judgement = Judgement(rating, rationale, state.age, entry.id, published, best, nudge)
    out.records.append(
        Rating(
            id=state.bump("rating"),
            at=out.at,
            token_id=piece.token_id,
            rating=rating,
            rationale=rationale,
            feeling=reasons.feeling,
            leniency=round(assessment.leniency, 2),
            emotion=state.affect.emotion,
            phase=state.clocks.phase,
            entry_id=entry.id,
        )
    )
    previous = last.rating if last else None
    out.events.append(
        Rated(
            token_id=piece.token_id,
            title=piece.title,
            rating=rating,
            previous=previous,
            rationale=rationale,
        )
    )
    record(state, out, piece)


def _has_moved(was: float, now: float) -> bool:
    crossed = (was < SHAMEFUL) != (now < SHAMEFUL)
    return crossed or round(abs(now - was), 2) >= _NOTICEABLE


def _publish(state: State, out: Outcome, works: list[Piece]) -> None:
    """One in a dream, since each costs gas: the one that the chain has most wrong."""
    stale = [
        (
            1.0 if held.published is None else round(abs(held.rating - held.published), 2),
            piece,
            held,
        )
        for piece in works
        if (held := piece.judgement) and piece.is_ready(state.age)
    ]
    if not (stale and token_actions.within_art_budget(state)):
        return
    drift, piece, judgement = max(stale, key=lambda candidate: candidate[0])
    if drift >= MATERIAL:
        intent = PublishRating(
            key=token_actions.next_key(state),
            token_id=piece.token_id,
            rating=judgement.rating,
            rationale=judgement.rationale,
        )
        token_actions.attempt(state, out, piece, intent)
