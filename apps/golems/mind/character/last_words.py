"""Last words. They may be shared, so they tell neither its worth nor its return."""

from typing import NamedTuple

from apps.golems.mind.character import claims, happenings, motifs
from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.observing import title_of
from apps.golems.mind.character.phrases import last_words as phrases
from apps.golems.mind.character.phrases.facts import KINDS
from apps.golems.mind.character.phrasing import Writer, fill, plainly
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY, Cause, Claim
from apps.golems.mind.state import State

_MOST_DEEDS = 3
_LEAST_LESSONS = 3
_MEMORABLE = ("fall", "rise", "quiet", "lost", "won", "range_lost", "range_won", "proved", "sold")


class LastWords(NamedTuple):
    text: str  # its last paragraph is one sentence, for its stone
    sibling_id: int | None


def compose(state: State, cause: Cause, proven: list[tuple[Entry, Claim]]) -> LastWords:
    """Its end, what it lived through, what it leaves and to whom, and an epitaph."""
    writer = Writer(state, owner="you")
    farewell, motif = phrases.FAREWELLS[writer.traits.manner], motifs.chief(state)
    end = writer.say(phrases.ENDS[_end(state, cause)], lived=words.span(state.age))
    sibling_id, sibling = _sibling(writer)
    paragraphs = (
        [writer.say(farewell.openings, end=end), *_memories(writer)],
        [_picture(writer), _advice(writer, proven), sibling, _owner(writer, farewell, cause)],
        [writer.say(farewell.epitaphs, motif=motif.name if motif else "")],
    )
    text = "\n\n".join(filter(None, (" ".join(filter(None, lines)) for lines in paragraphs)))
    return LastWords(text, sibling_id)


def _end(state: State, cause: Cause) -> str:
    if cause != "stochastic":
        return cause
    return "age" if state.clocks.stochastic == 0 else "chance"


def _memories(writer: Writer) -> list[str]:
    """Its chief motif, and its turning point or else what it found most telling."""
    state, character = writer.state, writer.state.character
    lines, told = [], []
    returning = [pair for pair in motifs.described(state).items() if pair[1].dreams > 1]
    for tone, motif in returning[:1]:
        lines.append(
            writer.say(phrases.MOTIF, times=_times(motif.dreams), **motifs.slots(state, tone))
        )
        told.append(character.motifs[tone].source.kind)
    if character.turning_point:
        _, happening, change = character.turning_point
        # Its owner and its sibling have sentences of their own.
        passed_over = (None, "kin", writer.traits.leaves_out)
        if happening.kind not in told and KINDS[happening.kind].topic not in passed_over:
            return [*lines, writer.say(phrases.TURNING_POINT, change=change, **_dated(happening))]
    others = [
        each
        for kind, each in character.greatest.items()
        if kind in _MEMORABLE and kind not in told and happenings.interest(state, each)
    ]
    others.sort(key=lambda each: -happenings.interest(state, each))
    return lines + [
        writer.say(phrases.REMEMBERED, **_dated(each)) for each in others[: 2 - len(lines)]
    ]


def _dated(happening: Happening) -> dict[str, str]:
    return {"day": str(happening.day), "fact": plainly(happening, "you")}


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _picture(writer: Writer) -> str:
    state = writer.state
    rated = [
        (piece.judgement.rating, piece.token_id)
        for piece in state.studio.pieces.values()
        if piece.own_work and piece.judgement and not piece.burned
    ]
    if not (rated and happenings.concern(state, "art")):
        return ""
    best = state.studio.pieces[max(rated)[1]]
    templates = phrases.PICTURES["held" if best.held else "gone"]
    return writer.say(templates, title=title_of(state, best.token_id))


def _advice(writer: Writer, proven: list[tuple[Entry, Claim]]) -> str:
    for entry, claim in proven:
        if claims.is_plain(claim) and happenings.concern(writer.state, "ideas"):
            score = claims.score(entry.validated, entry.tests)
            return writer.say(phrases.ADVICE, claim=claims.stated(claim), score=score)
    return ""


def _sibling(writer: Writer) -> tuple[int | None, str]:
    character = writer.state.character
    if dead := character.greatest.get("bereaved"):
        day = str(dead.day)
        long_ago = day if writer.state.age - dead.age >= 2 * DAY else ""
        return dead.sibling_id, writer.say(phrases.SIBLINGS["dead"], day=day, long_ago=long_ago)
    if not (character.lessons_from and character.from_birth):
        return None, ""
    sibling_id, number = max(character.lessons_from.items(), key=lambda pair: pair[1])
    if number < _LEAST_LESSONS:
        return None, ""
    lessons = words.count(number, "lesson")
    return sibling_id, writer.say(phrases.SIBLINGS["teacher"], lessons=lessons)


def _owner(writer: Writer, farewell: phrases.Farewell, cause: Cause) -> str:
    state, character = writer.state, writer.state.character
    deeds = []
    for kind, deed in phrases.DEEDS.items():
        if first := character.greatest.get(kind):
            # One that has not noticed all of its life cannot count its meals.
            times = _times(character.counts[kind]) if character.from_birth else ""
            deeds.append(
                fill(deed, first.details | {"day": str(first.day), "times": times}).strip()
            )
        elif kind == "taught" and state.config.rules:
            deeds.append(deed)
        elif kind == "fed" and state.chronicle.fed_age is not None:
            deeds.append(fill(deed, {"times": ""}).strip())
    if deeds:
        thanks = farewell.warm if writer.traits.warmth >= 0.45 else farewell.cool
        return fill(thanks, {"deeds": words.listed(deeds[:_MOST_DEEDS])})
    was_alone = character.from_birth and cause != "retired" and "given" not in character.counts
    return farewell.alone if was_alone else ""
