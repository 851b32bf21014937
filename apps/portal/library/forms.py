from collections.abc import Sequence

from django import forms

from apps.golems.mind.protocol import words
from apps.golems.models import Golem
from apps.portal.layout.fields import Choices
from apps.world import library

_LOADOUTS = {
    "essential": "Warnings, and what three Golems have validated",
    "recommended": "Those, and what has held more often than it has failed",
    "optional": "All that is not stale",
}


def loadout_field(owner_id: int, parent: Golem | None) -> forms.ChoiceField | None:
    """For the hatching form. There is none while the Library has nothing to give."""
    volumes, known = library.volumes(owner_id), library.known_to_heir_of(parent)
    if not library.loadout(volumes, library.LOADOUTS[-1], known):
        return None
    reader = " beyond what it inherits" if parent else ""
    return forms.ChoiceField(
        choices={"nothing": "It starts with nothing from the Library."}
        | loadout_choices(volumes, [(reader, known)]),
        initial="nothing",
        required=False,
        widget=Choices,
        label="Equip it from your Library",
        help_text="It trusts each entry less than its author did, and must prove it again.",
    )


def loadout_choices(
    volumes: Sequence[library.Volume], readers: Sequence[tuple[str, set[library.Topic]]]
) -> dict[str, str]:
    """Each with how many entries it would give each reader, who has words and what it knows."""

    def gains(name: str) -> str:
        return ", ".join(
            count_entries(len(library.loadout(volumes, name, known))) + who
            for who, known in readers
        )

    return {name: f"{about}: {gains(name)}." for name, about in _LOADOUTS.items()}


def count_entries(count: int) -> str:
    return words.count(count, "entry", "entries")
