"""A form in a pose, as plain geometry that the SVG and the token's portrait both draw."""

import math
from typing import NamedTuple

from apps.golems.spectre.form import Dot, Form
from apps.golems.spectre.pose import Pose

Point = tuple[float, float]

EYE_HEIGHT = -0.04
_OUTLINE_POINTS = 32


class Eye(NamedTuple):
    centre: Point
    outline: list[Point]
    pupil: list[Point]


def lit_dots(form: Form, pose: Pose) -> list[Dot]:
    """The dots that show, moved to where the pose holds them."""
    return [
        dot._replace(
            x=dot.x * pose.scale,
            y=dot.y * pose.scale - pose.lift,
            motes=tuple(m._replace(x=m.x * pose.scale, y=m.y * pose.scale) for m in dot.motes),
        )
        for dot in form.dots[: round(pose.shown)]
    ]


def eyes(form: Form, pose: Pose) -> list[Eye]:
    return [_eye(side, form, pose) for side in (-1, 1)]


def _eye(side: int, form: Form, pose: Pose) -> Eye:
    centre_x = side * form.eye_gap
    centre_y = EYE_HEIGHT - pose.lift + (pose.eye_skew if side > 0 else 0)
    cos, sin = math.cos(-side * pose.eye_tilt), math.sin(-side * pose.eye_tilt)

    def ring(size: float) -> list[Point]:
        points = []
        for step in range(_OUTLINE_POINTS):
            angle = math.tau * step / _OUTLINE_POINTS
            x, y = math.cos(angle), math.sin(angle)
            reach = size / (1 + pose.eye_point * (abs(x) + abs(y) - 1))
            x, y = x * reach, y * reach * pose.eye_open
            points.append((centre_x + x * cos - y * sin, centre_y + x * sin + y * cos))
        return points

    return Eye((centre_x, centre_y), ring(pose.eye_size), ring(pose.eye_size * pose.pupil))
