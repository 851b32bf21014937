"""A form in a pose, as plain geometry that the SVG and the token's portrait both draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from apps.golems.spectre.form import Dot, Form
from apps.golems.spectre.look import Look
from apps.golems.spectre.ornaments import Iris, Ornament, ornaments_of
from apps.golems.spectre.pose import BONE, Colour, Pose
from apps.golems.spectre.stipple import Point

EYE_HEIGHT = -0.04
INNER_DOTS = 24
_OUTLINE_POINTS = 32


class Eye(NamedTuple):
    centre: Point
    outline: list[Point]
    pupil: list[Point]
    colour: Colour
    rays: list[tuple[Point, Point]]
    ray_colour: Colour
    ray_light: float


def lit_dots(form: Form, pose: Pose) -> list[Dot]:
    """The dots that show, moved to where the pose holds them."""
    reach = pose.scale * pose.trail
    return [
        dot._replace(
            x=dot.x * pose.scale,
            y=dot.y * pose.scale - pose.lift,
            size=dot.size * (1 + 0.45 * pose.inner * (index < INNER_DOTS)),
            motes=tuple(m._replace(x=m.x * reach, y=m.y * reach) for m in dot.motes),
        )
        for index, dot in enumerate(form.dots[: round(pose.shown)])
    ]


def worn_ornaments(look: Look, pose: Pose) -> list[Ornament]:
    """Its ornaments, moved to where the pose holds them and given their colour and light."""
    return [
        each._replace(
            specks=tuple(
                speck._replace(x=speck.x * pose.stature, y=speck.y * pose.stature - pose.lift)
                for speck in each.specks
            ),
            colour=each.colour or pose.colour,
            light=each.light * min(1, pose.light),
        )
        for each in ornaments_of(look)
    ]


def eyes(form: Form, pose: Pose, irises: Sequence[Iris] = ()) -> list[Eye]:
    by_side = {side: iris for iris in irises for side in iris.sides}
    return [_eye(side, form, pose, by_side.get(side)) for side in (-1, 1)]


def _eye(side: int, form: Form, pose: Pose, iris: Iris | None) -> Eye:
    centre_x = side * form.eye_gap
    centre_y = EYE_HEIGHT - pose.lift + (pose.eye_skew if side > 0 else 0)
    cos, sin = math.cos(-side * pose.eye_tilt), math.sin(-side * pose.eye_tilt)

    def placed(x: float, y: float) -> Point:
        return centre_x + x * cos - y * sin, centre_y + x * sin + y * cos

    def ring(size: float) -> list[Point]:
        points = []
        for step in range(_OUTLINE_POINTS):
            angle = math.tau * step / _OUTLINE_POINTS
            x, y = math.cos(angle), math.sin(angle)
            reach = size / (1 + pose.eye_point * (abs(x) + abs(y) - 1))
            points.append(placed(x * reach, y * reach * pose.eye_open))
        return points

    def on_iris(point: Point) -> Point:
        return placed(point[0] * pose.eye_size, point[1] * pose.eye_size * (1 + pose.eye_open) / 2)

    colour = BONE if pose.eye_bone else pose.colour
    return Eye(
        (centre_x, centre_y),
        ring(pose.eye_size),
        ring(pose.eye_size * pose.pupil),
        colour,
        [(on_iris(start), on_iris(end)) for start, end in iris.rays] if iris else [],
        (iris and iris.colour) or colour,
        min(1, 0.1 + pose.eye_open),
    )
