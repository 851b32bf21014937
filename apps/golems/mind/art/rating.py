"""The Curator's review of its own dreams, made as each new one is consolidated."""

from typing import NamedTuple

from apps.golems.mind.art import regret, token_actions
from apps.golems.mind.art.art_state import Judgement, Piece, Subject
from apps.golems.mind.art.attachment import record, trusts
from apps.golems.mind.learning import recording
from apps.golems.mind.learning.grimoire import resonance
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.confidence import INVALIDATED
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


class Assessment(NamedTuple):
    edges: list[float]  # its confidence in each
    ideas: list[float]
    feeling: float
    leniency: float

    @property
    def rating(self) -> float:
        # Most guesses fail, so a dream is judged by the best that it brought.
        edges = max(self.edges or self.ideas or [self.feeling])
        ideas = max([edges, *self.ideas])
        return round(clamp(0.55 * edges + 0.2 * ideas + 0.25 * self.feeling + self.leniency), 2)

    def nudged(self, nudge: float) -> float:
        """No opinion carries a work over the line of shame, so none leads to a burn or from one."""
        own, nudged = self.rating, round(clamp(self.rating + nudge), 2)
        return nudged if (own < SHAMEFUL) == (nudged < SHAMEFUL) else own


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
    rationale = _rationale(piece.subject, assessment)
    _write(state, out, piece, assessment, rationale)
    facts = f"I painted my dream “{piece.title}”. {rationale}"
    model_questions.ask(state, out, "rating", facts, number=piece.token_id, choices=_OPINIONS)


def take_opinion(state: State, out: Outcome, token_id: int, answer: Answer) -> None:
    piece = state.studio.pieces.get(token_id)
    if piece and not (piece.burned or piece.proposal):
        rationale = words.voiced(answer.text, answer.voice)
        _write(state, out, piece, assess(state, piece.subject), rationale, _NUDGES[answer.choice])


def _write(
    state: State,
    out: Outcome,
    piece: Piece,
    assessment: Assessment,
    rationale: str,
    nudge: float = 0.0,
) -> None:
    state.cage.permit("rate", state.tick)
    rating, last = assessment.nudged(nudge), piece.judgement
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
            feeling=_feeling(assessment),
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


def _rationale(subject: Subject, assessment: Assessment) -> str:
    edges, ideas, _, leniency = assessment
    lines = []
    if edges:
        trust, claim = max(zip(edges, subject.edges, strict=True))
        stance = (
            "still trust"
            if trust > 0.5
            else "am unsure of"
            if trust >= INVALIDATED
            else "no longer believe"
        )
        which = "its line" if len(edges) == 1 else f"the best of its {len(edges)} lines,"
        lines.append(f"I {stance} {which} {cues.traced(claim)} ({trust:.2f}).")
    else:
        lines.append("It traced no cause.")
    if ideas:
        standing = sum(trust >= 0.4 for trust in ideas)
        lines.append(
            f"Of the {len(ideas)} ideas that came with it, I rely on {standing or 'none'}."
            if len(ideas) > 1
            else f"I {'' if standing else 'do not '}rely on the idea that came with it."
        )
    lines.append(_feeling(assessment))
    if leniency >= 0.005:
        lines.append(f"My owner valued work like this more than I did, so I add {leniency:.2f}.")
    return " ".join(lines)


def _feeling(assessment: Assessment) -> str:
    if assessment.feeling >= 0.65:
        return "It feels as I feel now."
    if assessment.feeling >= 0.35:
        return "I can still recall its mood."
    return "Its mood is a stranger's."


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
