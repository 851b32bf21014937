"""A Golem's traits: drawn from its seed, and partly taken from its parent."""

from typing import Any, get_args

from apps.golems.mind.protocol.character import (
    Animal,
    Fear,
    Heritage,
    Joke,
    Manner,
    Place,
    Topic,
    Traits,
)
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.state import State

DIALS = ("warmth", "nerve", "humour")

_TRAIT_STREAM, _HEIR_STREAM = 10, 11
_MAY_LEAVE_OUT: tuple[Topic, ...] = ("money", "ideas", "art", "age")
# The chance that an heir takes each from its parent.
_HEREDITY = {"manner": 0.25, "place": 0.5, "animal": 0.25, "fears": 0.6, "jokes_about": 0.4}


def traits_of(state: State) -> Traits:
    # The song's seed is the one part of the birth's that every stored state has kept.
    return state.character.traits or seeded(state.song.seed)


def seeded(seed: int) -> Traits:
    dice = Dice.seeded(seed, _TRAIT_STREAM)
    notices = dice.pick(get_args(Topic))
    return Traits(
        manner=dice.pick(get_args(Manner)),
        place=dice.pick(get_args(Place)),
        animal=dice.pick(get_args(Animal)),
        notices=notices,
        fears=dice.pick(get_args(Fear)),
        jokes_about=dice.pick(get_args(Joke)),
        leaves_out=dice.pick([topic for topic in _MAY_LEAVE_OUT if topic != notices]),
        **{dial: round(dice.between(0.2, 0.8), 2) for dial in DIALS},
    )


def inherit(state: State, heritage: Heritage) -> None:
    """It takes some of its parent's traits as they were at the end, and meets it on the dials."""
    own, parents, dice = (
        traits_of(state),
        heritage.traits,
        Dice.seeded(state.song.seed, _HEIR_STREAM),
    )
    taken = [name for name, chance in _HEREDITY.items() if dice.roll() < chance] or ["fears"]
    changes: dict[str, Any] = {name: getattr(parents, name) for name in taken}
    changes |= {dial: round((getattr(own, dial) + getattr(parents, dial)) / 2, 2) for dial in DIALS}
    character = state.character
    character.traits, character.inherited = own.model_copy(update=changes), taken
    character.heirloom = heritage.motif
