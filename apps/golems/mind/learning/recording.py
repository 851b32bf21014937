"""Writing things down: episodes, and new Grimoire entries."""

from typing import Any

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.cues import entry_title
from apps.golems.mind.protocol.events.learning import EdgeDrawn, InsightFormed, WarningFormed
from apps.golems.mind.protocol.gauges import Levels
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry, Episode, EpisodeSubject, Origin
from apps.golems.mind.protocol.terms import DAY, Claim, Effect, EntryType
from apps.golems.mind.state import EpisodeMemory, State, WatchedClaim

_FRESH_SECONDS = 2 * DAY
_MOST_MEMORIES = 96
_MOST_VIVID = 20
_MOST_DISCARDED = 24
_NEWS = {"insight": InsightFormed, "warning": WarningFormed, "causal_link": EdgeDrawn}


def remember(
    state: State,
    out: Outcome,
    about: EpisodeSubject,
    gist: str,
    *,
    vividness: float,
    move: float = 0.0,
    under: tuple[str, ...] | None = None,
    effects: tuple[Effect, ...] = (),
    was_wild: bool | None = None,
    levels: Levels = (),
) -> Episode:
    """Record an episode. `gist` is a past-tense clause, and `under` its cues if not today's."""
    study = state.study
    episode = Episode(
        id=state.bump("episode"),
        at=out.at,
        about=about,
        text=f"{words.capital(gist)}.",
        price=state.senses.price,
        regime=state.senses.regime,
        cues=study.cues if under is None else under,
        pad=state.affect.pad,
    )
    out.records.append(episode)
    vividness = round(vividness + max(0.0, state.affect.pad.arousal), 3)
    memory = EpisodeMemory(
        episode.id,
        state.age,
        gist,
        episode.cues,
        effects,
        round(move, 5),
        vividness,
        about,
        was_wild,
        levels,
    )
    fresh = [held for held in study.memories if state.age - held.age < _FRESH_SECONDS]
    study.memories = [*fresh[1 - _MOST_MEMORIES :], memory]
    vivid = sorted(
        [*state.chronicle.vivid, memory._replace(levels=())], key=lambda held: -held.vividness
    )
    state.chronicle.vivid = vivid[:_MOST_VIVID]
    return episode


def add_entry(
    state: State, out: Outcome, kind: EntryType, title: str, text: str, origin: Origin, **more: Any
) -> Entry:
    entry = Entry(
        id=state.bump("entry"),
        at=out.at,
        type=kind,
        title=title,
        text=text,
        origin=origin,
        regime=more.pop("regime", state.senses.regime),
        situation=more.pop("situation", None) or state.senses.situation(),
        generation=more.pop("generation", state.generation),
        pad=state.affect.pad,
        peak_confidence=more.get("confidence"),
        tested_age=state.age,
        **more,
    )
    return state.grimoire.write(out, entry)


def believe(
    state: State,
    out: Outcome,
    kind: EntryType,
    claim: Claim,
    text: str,
    origin: Origin,
    *,
    confidence: float = 0.5,
    **more: Any,
) -> Entry:
    """Write a claim down, announce it, and start testing it."""
    entry = add_entry(
        state,
        out,
        kind,
        entry_title(kind, claim),
        text,
        origin,
        claim=claim,
        confidence=confidence,
        tags=claim.cues,
        **more,
    )
    state.study.watches.append(WatchedClaim(entry.id, claim, confidence, kind == "warning"))
    out.events.append(_NEWS[kind](text=text, entry_id=entry.id, confidence=confidence))
    if kind == "insight":
        state.bump("insights")
        state.study.last_insight_age = state.age
        state.song.hear("grimoire.insight", confidence=confidence)
        state.affect.jolt(pleasure=0.2, dominance=0.15)
    elif kind == "warning":
        state.song.hear("grimoire.warning", is_bloodstain=False)
    return entry


def known_claims(state: State, kind: EntryType) -> set[Claim]:
    """The claims that it holds as this kind of entry, or has lately given up."""
    entries = state.grimoire.entries.values()
    held = {entry.claim for entry in entries if entry.claim and entry.type == kind}
    return held | set(state.study.discarded)


def discard(state: State, claim: Claim) -> None:
    state.study.discarded = [*state.study.discarded[1 - _MOST_DISCARDED :], claim]
