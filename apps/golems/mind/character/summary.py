"""A Golem's character as others see it."""

from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol.character import Character
from apps.golems.mind.state import State


def character_of(state: State) -> Character:
    character = state.character
    return Character(
        traits=traits_of(state),
        inherited=tuple(character.inherited),
        bends=tuple(character.bends),
        motifs=(),
    )
