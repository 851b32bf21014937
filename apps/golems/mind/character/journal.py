"""A dream, told on waking. It may be shared and minted, so it names no sibling and no stake."""

from typing import NamedTuple

from apps.golems.mind.character import claims, happenings, motifs
from apps.golems.mind.character.asides import aside
from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.phrases import dreams
from apps.golems.mind.character.phrases.animals import ACTS
from apps.golems.mind.character.phrases.facts import KINDS
from apps.golems.mind.character.phrasing import Writer, plainly
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.state import Dreaming, State

_HOURS_BETWEEN_HEIRLOOMS = 5 * 24


class Journal(NamedTuple):
    title: str
    text: str
    sibling_id: int | None


def compose(state: State, dream: Dreaming, found: list[Entry], *, early: bool) -> Journal:
    """The most telling thing becomes the dream. Another follows, in its waking manner."""
    writer, character = Writer(state), state.character
    waiting = happenings.undreamed(state)
    told = happenings.most_telling(state, waiting)[:1]
    if told:
        title, dreamed = _dream_of(writer, told[0])
    else:
        title = writer.say(dreams.TITLES["quiet"])
        dreamed = writer.say(dreams.UNEVENTFUL)
    character.last_dreamed = ""
    if told and KINDS[told[0].kind].topic != "art":
        character.last_dreamed = plainly(told[0], "my owner")
    returning = awake = closing = ""
    if not (told and told[0].kind == "bereaved"):  # which leaves room for nothing else
        returning = motifs.revisit(writer) or _heirloom(writer)
        second, awake = _on_waking(writer, told, [*waiting, *_findings(state, dream, found)])
        told += second
        is_full = returning and awake
        closing = (
            ""
            if early or is_full or _holds_grief(told)
            else aside(writer, is_wanted=not (returning or awake))
        )
    closing = dreams.CUT_SHORT if early else closing
    varied = writer.remark(dreams.VARIED_A_RULE) if dream.varied_a_rule else ""

    for happening in told:
        character.undreamed.pop(happening.kind, None)
        happenings.mark_told(state, KINDS[happening.kind].tone)
    paragraphs = (
        " ".join(filter(None, lines)) for lines in ((dreamed, returning, varied), (awake, closing))
    )
    return Journal(title, "\n\n".join(filter(None, paragraphs)), happenings.sibling_in(told))


def _dream_of(writer: Writer, happening: Happening) -> tuple[str, str]:
    if developed := motifs.develop(writer, happening):
        return developed
    tone, clauses = KINDS[happening.kind].tone, writer.clauses(happening)
    acts, scenes = ACTS[writer.traits.animal].get(tone, ()), dreams.SCENES.get(tone, ())
    title = writer.say(dreams.TITLES[tone])
    if writer.has_rested(acts) and (
        writer.state.voice.roll() < 0.7 or not writer.has_rested(scenes)
    ):
        return title, writer.say(dreams.WITH_THE_ANIMAL, act=writer.say(acts), **clauses)
    return title, writer.say(scenes, **clauses)


def _on_waking(
    writer: Writer, told: list[Happening], waiting: list[Happening]
) -> tuple[list[Happening], str]:
    """On another topic, the first that it has something new to say about or that needs nothing."""
    topics = [KINDS[each.kind].topic for each in told]
    others = [each for each in waiting if KINDS[each.kind].topic not in topics]
    for happening in happenings.most_telling(writer.state, others):
        if text := writer.in_its_manner(happening):
            return [happening], text
        if happening.surprise >= happenings.NEEDS_NO_COMMENT:
            return [happening], writer.flatly(happening)
    return [], ""


def _holds_grief(told: list[Happening]) -> bool:
    return any(KINDS[each.kind].tone == "grief" for each in told)


def _findings(state: State, dream: Dreaming, found: list[Entry]) -> list[Happening]:
    guessed = [
        Happening("guessed", state.age, 0, 0.3, {"claim": claims.stated(hypothesis.claim)})
        for hypothesis in dream.hypotheses
    ]
    return guessed + [
        Happening("traced", state.age, 0, 0.35, {"claim": claims.stated(entry.claim)})
        for entry in found
        if entry.claim and claims.is_plain(entry.claim)
    ]


def _heirloom(writer: Writer) -> str:
    state = writer.state
    heirloom = state.character.heirloom
    if not heirloom or happenings.hours_since(state, "heirloom") < _HOURS_BETWEEN_HEIRLOOMS:
        return ""
    happenings.mark_told(state, "heirloom")
    return writer.say(dreams.HEIRLOOM, heirloom=heirloom.name)
