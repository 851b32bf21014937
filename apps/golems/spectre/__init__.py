"""The Spectre: the cloud of dots that is a Golem's body. Derived here once, for every medium."""

from typing import Protocol

from apps.golems.spectre.form import Form, derive_form, hue_from
from apps.golems.spectre.pose import Condition, Pose, pose_of

__all__ = ["Condition", "Form", "Pose", "form_of", "hue_from", "pose_of"]


class Embodied(Protocol):
    @property
    def seed(self) -> int: ...
    @property
    def hue(self) -> float: ...


def form_of(golem: Embodied) -> Form:
    return derive_form(golem.seed, golem.hue)
