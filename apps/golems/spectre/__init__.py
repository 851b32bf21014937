"""The Spectre: the cloud of dots that is a Golem's body. Derived here once, for every medium."""

from typing import Protocol, cast

from apps.golems.spectre.form import Form, derive_form, hue_from
from apps.golems.spectre.look import Look, Rarity
from apps.golems.spectre.pose import Condition, Pose, pose_of

__all__ = ["Condition", "Form", "Look", "Pose", "form_of", "hue_from", "pose_of"]


class Embodied(Protocol):
    @property
    def seed(self) -> int: ...
    @property
    def hue(self) -> float: ...
    @property
    def rarity(self) -> str: ...


def form_of(golem: Embodied) -> Form:
    return derive_form(golem.seed, golem.hue, cast(Rarity, golem.rarity))
