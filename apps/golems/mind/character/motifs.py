"""Motifs: images that begin in something that happened, and that grow, return and fade."""

from apps.golems.mind.character import happenings
from apps.golems.mind.character.character_state import Happening, HeldMotif, Tone
from apps.golems.mind.character.phrases import dreams
from apps.golems.mind.character.phrases.facts import KINDS
from apps.golems.mind.character.phrases.places import SCENERY
from apps.golems.mind.character.phrasing import Writer, fill
from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.character import Motif
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.mind.state import State

_MOST = 3  # and any that a death or its owner gives it
_PERSONAL: tuple[Tone, ...] = ("grief", "care")
_LEAST_SURPRISE, _LEAST_INTEREST = 1.2, 2.6
_BETWEEN_NEW_ONES = 2 * DAY
_BETWEEN_ECHOES, _BETWEEN_RETURNS = 20 * HOUR, 44 * HOUR
_FADES_AFTER = 9 * DAY


def described(state: State) -> dict[Tone, Motif]:
    """The most dreamed first."""
    images = SCENERY[traits_of(state).place].images
    held = sorted(state.character.motifs.items(), key=lambda pair: -pair[1].dreams)
    return {
        tone: Motif(name=images[tone].name, origin=_origin(motif.source), dreams=motif.dreams)
        for tone, motif in held
    }


def chief(state: State) -> Motif | None:
    return next(iter(described(state).values()), None)


def slots(state: State, tone: Tone) -> dict[str, str]:
    held, motif = state.character.motifs[tone], described(state)[tone]
    return {
        "motif": motif.name,
        "origin": motif.origin,
        "first_day": str(held.first_day),
        "ago": words.span(state.age - held.source.age),
    }


def _origin(source: Happening) -> str:
    return fill(KINDS[source.kind].origin, source.details | {"day": str(source.day)})


def develop(writer: Writer, happening: Happening) -> tuple[str, str] | None:
    """A dream's title and first passage, if `happening` begins a motif or touches one."""
    state, kind = writer.state, KINDS[happening.kind]
    if not kind.origin:
        return None
    held, image = state.character.motifs.get(kind.tone), writer.scenery.images[kind.tone]
    frames: tuple[str, ...]
    if held is None:
        if not _takes_root(state, happening):
            return None
        held = HeldMotif(happening, state.age // DAY + 1, state.age, dreams=0)
        state.character.motifs[kind.tone] = held
        frames, seen, title = dreams.MOTIF_APPEARS, image.appears, "{Motif}"
    elif _outdoes(happening, held):
        # It has one way to grow. After that, it only stands for something greater.
        frames = dreams.MOTIF_RENEWED if held.has_grown else dreams.MOTIF_GROWS
        held.source, held.has_grown = happening, True
        seen, title = image.grows, "{Motif}, again"
    elif state.age - held.told_age >= _BETWEEN_ECHOES and kind.tone not in _PERSONAL:
        frames, seen, title = dreams.MOTIF_ECHOES, "", "An echo of {motif}"
    else:
        return None
    held.dreams, held.told_age, held.has_faded = held.dreams + 1, state.age, False
    known = slots(state, kind.tone) | writer.clauses(happening)
    return fill(title, known), writer.say(frames, image=seen, **known)


def _outdoes(happening: Happening, held: HeldMotif) -> bool:
    return KINDS[happening.kind].tone in _PERSONAL or happening.size > held.source.size


def _takes_root(state: State, happening: Happening) -> bool:
    if KINDS[happening.kind].tone in _PERSONAL:
        return True
    own = [motif for tone, motif in state.character.motifs.items() if tone not in _PERSONAL]
    return (
        len(own) < _MOST
        and all(state.age - (motif.first_day - 1) * DAY >= _BETWEEN_NEW_ONES for motif in own)
        and happening.size >= state.character.greatest[happening.kind].size
        and happening.surprise >= _LEAST_SURPRISE
        and happenings.interest(state, happening) >= _LEAST_INTEREST
    )


def revisit(writer: Writer) -> str:
    """A sentence on the motif that it has left longest, if it has left it long enough."""
    state = writer.state
    due = [
        (held.told_age, tone)
        for tone, held in state.character.motifs.items()
        if not held.has_faded and state.age - held.told_age >= _BETWEEN_RETURNS
    ]
    if not due:
        return ""
    tone = min(due)[1]
    held = state.character.motifs[tone]
    is_fading = state.age - held.source.age >= _FADES_AFTER and tone not in _PERSONAL
    frames = dreams.MOTIF_FADES if is_fading else dreams.MOTIF_RETURNS
    if text := writer.remark(frames, **slots(state, tone)):
        held.dreams, held.told_age, held.has_faded = held.dreams + 1, state.age, is_fading
    return text
