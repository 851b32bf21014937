"""A Golem's character as others see it."""

from apps.golems.mind.character import motifs
from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol.character import Character, Heritage
from apps.golems.mind.state import State


def character_of(state: State) -> Character:
    character = state.character
    return Character(
        traits=traits_of(state),
        inherited=tuple(character.inherited),
        bends=tuple(character.bends),
        motifs=tuple(motifs.described(state).values()),
    )


def heritage_of(state: State) -> Heritage:
    """A line keeps a motif until one of its Golems has its own."""
    return Heritage(traits=traits_of(state), motif=motifs.chief(state) or state.character.heirloom)
