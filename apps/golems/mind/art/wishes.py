"""Asking a language model "would you want to own this memory?", and what its answer may do.

A no stops a bid. A yes raises one by a quarter, to no more than full attachment would bid. The
cage, the owner's switch and the limit of one bid a day all stand as they were.
"""

from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.art.attachment import attachment_to, record, trusts, valuation
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.letters import Answer
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Attachment, Wish
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.mind.state import State

KEENER = 1.25

_STANDS = 3 * DAY  # while another holds the piece. Then it asks again
_LONGEST_DELAY = HOUR
_CHOICES = {
    "yes": "you want to own this memory",
    "unsure": "you could take it or leave it",
    "no": "you would rather be without it",
}


def ask_about_one(state: State, out: Outcome) -> None:
    """Only its own dreams, since another's title is not its own words. An auction goes first."""
    features = state.config.oneirography.enable_features
    if not (model_questions.may_ask(state, "wish") and "self_appraisal" in features):
        return
    due = [piece for piece in state.studio.pieces.values() if _is_due(piece, state.age)]
    if due:
        piece = max(due, key=lambda each: (_is_at_auction(each), _is_elsewhere(each), each.at))
        piece.asked = (state.age, _is_at_auction(piece))
        facts = _facts(state, out, piece)
        model_questions.ask(state, out, "wish", facts, number=piece.token_id, choices=_CHOICES)


def _is_due(piece: Piece, age: int) -> bool:
    if not piece.own_work or piece.burned:
        return False
    if piece.asked is None:
        return True
    asked_age, was_at_auction = piece.asked
    is_stale = asked_age < piece.moved_age or age >= asked_age + _STANDS
    return _is_elsewhere(piece) and (is_stale or (_is_at_auction(piece) and not was_at_auction))


def _is_elsewhere(piece: Piece) -> bool:
    return piece.standing is not None and piece.standing.holder == "other"


def _is_at_auction(piece: Piece) -> bool:
    return _is_elsewhere(piece) and bool(piece.standing and piece.standing.auction)


def _facts(state: State, out: Outcome, piece: Piece) -> str:
    subject, attachment = piece.subject, attachment_to(state, piece)
    edges = zip(trusts(state, "causal_link", subject.edges), subject.edges, strict=True)
    found = [
        f"I {'still' if trust > 0.5 else 'do not'} trust its line {cues.traced(claim)}."
        for trust, claim in sorted(edges, reverse=True)
    ]
    lines = [
        f"I painted my dream “{piece.title}” {words.span(out.at - piece.at)} ago, when I was in my"
        f" {subject.phase} phase.",
        *(found[:2] or ["It traced no cause."]),
        f"I feel {state.affect.emotion} now, and my mood is"
        f" {words.percent(attachment.resonance)} like the dream's.",
        _whereabouts(state, piece),
    ]
    return " ".join(lines)


def _whereabouts(state: State, piece: Piece) -> str:
    """Never its own worth or valuation, so that the model judges the memory and not the sum."""
    standing = piece.standing
    if standing is None or piece.held:
        return "I hold the picture."
    if standing.holder == "owner":
        return "My owner holds the picture."
    if (wei := standing.auction.least_bid if standing.auction else standing.price) is None:
        return "Another holds the picture, and is not selling it."
    price = words.dollars(worth(wei, state.senses.ether_price))
    return f"Another is selling the picture, and it would take {price}."


def take(state: State, out: Outcome, token_id: int, answer: Answer | None) -> None:
    """With no answer, its last wish lapses."""
    if not (piece := state.studio.pieces.get(token_id)):
        return
    wish = None
    if answer:
        text = words.voiced(answer.text, answer.voice)
        wish = Wish.model_validate({"choice": answer.choice, "text": text})
    if wish != piece.wish:
        piece.wish = wish
        record(state, out, piece)
    if _is_elsewhere(piece):
        state.studio.round_due = 0


def drop_all(state: State, out: Outcome) -> None:
    for piece in state.studio.pieces.values():
        if piece.wish:
            take(state, out, piece.token_id, None)
        piece.asked = None


def objection_to_bidding(state: State, piece: Piece, at: int) -> str | None:
    """A bid waits up to an hour for the answer, unless its auction may end first."""
    asked = state.counsel.open.get("wish")
    if asked and asked.number == piece.token_id and state.age < asked.age + _LONGEST_DELAY:
        auction = piece.standing and piece.standing.auction
        if not (auction and auction.is_over(at + 2 * _LONGEST_DELAY)):
            return "I am asking myself whether I want it."
    if piece.wish and piece.wish.choice == "no":
        return "I would not want to own this memory."
    return None


def amount_to_bid(state: State, piece: Piece, attachment: Attachment) -> int:
    value = valuation(state, attachment)
    if not (piece.wish and piece.wish.choice == "yes"):
        return value
    most = valuation(state, Attachment(similarity=1, discovery=1, resonance=1))
    return min(int(value * KEENER), most)
