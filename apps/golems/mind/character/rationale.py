"""Why a Golem rates its own picture as it does."""

from typing import NamedTuple

from apps.golems.mind.art.art_state import Assessment, Piece
from apps.golems.mind.character import claims, happenings, motifs
from apps.golems.mind.character.phrases import ratings
from apps.golems.mind.character.phrasing import Writer, feelings
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.confidence import INVALIDATED
from apps.golems.mind.protocol.terms import DAY, Claim
from apps.golems.mind.state import State

_LIKED, _DISLIKED = 0.6, 0.35
_NEAR_MOOD = 0.5
_NOTE_REST_HOURS = 24


class Reasons(NamedTuple):
    rationale: str
    feeling: str  # names no belief, so anyone may read it


def explain(state: State, piece: Piece, assessment: Assessment) -> Reasons:
    """How its claim has fared, the most telling other thing about it, and a verdict."""
    writer, rating = Writer(state), assessment.rating
    feeling = feeling_for(state, piece, assessment)
    verdict, is_of_its_place = _verdict(writer, rating)
    # Its dreams' place or animal comes in once, at the start or at the end.
    leads = ratings.CLAIMS if is_of_its_place else ratings.DREAMED_CLAIMS
    lines = [_claim(writer, piece, assessment, leads)]
    notes = _notes(state, piece, assessment, rating)
    name = max(notes, key=lambda each: notes[each] * _rest(state, each))
    happenings.mark_told(state, f"note-{name}")
    slots = _slots(state, piece, assessment)
    lines.append(feeling if name == "mood" else writer.say(ratings.NOTES[name], **slots))
    lines.append(verdict)
    return Reasons(" ".join(filter(None, lines)), feeling)


def _rest(state: State, note: str) -> float:
    return min(1.0, 0.1 + happenings.hours_since(state, f"note-{note}") / _NOTE_REST_HOURS)


def _claim(writer: Writer, piece: Piece, assessment: Assessment, leads: tuple[str, ...]) -> str:
    if not assessment.edges:
        return writer.say(ratings.NO_CLAIM)
    trust, claim = max(zip(assessment.edges, piece.subject.edges, strict=True))
    passed, tests = _tests_of(writer.state, claim)
    standing: ratings.Standing = "doubted"
    if trust < INVALIDATED:
        standing = "dropped"
    elif not tests:
        standing = "untested"
    elif trust >= 0.5:
        standing = "trusted"
    fate = writer.say(ratings.STANDINGS[standing], score=claims.score(passed, tests))
    return writer.say(leads, claim=claims.stated(claim), standing=fate)


def _tests_of(state: State, claim: Claim) -> tuple[int, int]:
    for entry in reversed(state.grimoire.entries.values()):
        if entry.type == "causal_link" and entry.claim == claim:
            return entry.validated, entry.tests
    return 0, 0


def feeling_for(state: State, piece: Piece, assessment: Assessment) -> str:
    writer, then, now = Writer(state), piece.subject.emotion, state.affect.emotion
    is_near = assessment.feeling >= _NEAR_MOOD
    if not then or (then == now and not is_near):
        return writer.say(ratings.MOOD_KEPT if is_near else ratings.MOOD_LOST)
    near = ratings.SAME_MOOD if then == now else ratings.NEAR_MOOD
    return writer.say(near if is_near else ratings.FAR_MOOD, **feelings(then, now))


def _notes(state: State, piece: Piece, assessment: Assessment, rating: float) -> dict[str, float]:
    """Each other thing that is true of the picture, with how much it matters to this Golem."""
    subject, concern = piece.subject, happenings.concern
    notes = {"mood": 0.6 + 1.2 * abs(assessment.feeling - 0.5) + 3 * (not assessment.edges)}
    if piece.judgement and (change := rating - piece.judgement.rating):
        notes["raised" if change > 0 else "lowered"] = 3.5 * abs(change)
    if assessment.leniency >= 0.005:
        notes["leniency"] = 1 + 4 * assessment.leniency
    if subject.about:
        notes["origin"] = 0.7 if piece.judgement else 1.6
    if subject.price and (move := abs(state.senses.price / subject.price - 1)) >= 0.05:
        notes["price"] = min(0.8, 7 * move) * concern(state, "market")
    if subject.age and state.age - subject.age >= 3 * DAY:
        notes["age"] = 0.55 * concern(state, "age")
    if not piece.held or piece.on_sale:
        notes["unsold" if piece.held else "gone"] = 0.55 * concern(state, "art")
    if max(assessment.ideas, default=0) > max([0.5, *assessment.edges]):
        notes["idea"] = 0.9 * concern(state, "ideas")
    return notes


def _slots(state: State, piece: Piece, assessment: Assessment) -> dict[str, str]:
    subject = piece.subject
    ideas = sorted(zip(assessment.ideas, subject.ideas, strict=True))
    return {
        "previous": f"{piece.judgement.rating:.2f}" if piece.judgement else "",
        "leniency": f"{assessment.leniency:.2f}",
        "about": subject.about,
        "then_price": words.price(subject.price),
        "price": words.price(state.senses.price),
        "ago": words.span(state.age - subject.age),
        "made_day": str(subject.age // DAY + 1),
        "claim": claims.stated(ideas[-1][1]) if ideas else "",
    }


def _verdict(writer: Writer, rating: float) -> tuple[str, bool]:
    """In its manner or, if it has lately used all of those, in terms of its place."""
    liking: ratings.Liking = (
        "liked" if rating >= _LIKED else "disliked" if rating < _DISLIKED else "unsure"
    )
    motif = motifs.chief(writer.state)
    mannered = ratings.IN_ITS_MANNER[writer.traits.manner][liking]
    if not writer.has_rested(mannered) and (
        placed := writer.remark(ratings.IN_ITS_PLACE[liking], motif=motif.name if motif else "")
    ):
        return placed, True
    return writer.say(mannered), False
