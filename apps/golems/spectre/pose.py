"""How a Spectre holds itself. A pose is all numbers, so a browser can ease from one to another."""

import colorsys
from typing import NamedTuple

DREAM_COLOUR = (146, 146, 204)
SILVER = (186, 184, 196)

Colour = tuple[int, int, int]


class Condition(NamedTuple):
    """What a pose is made from. All of it is public."""

    emotion: int
    phase: int
    dreaming: bool = False
    dead: bool = False


class Pose(NamedTuple):
    red: int = 0
    green: int = 0
    blue: int = 0
    shown: float = 80  # how many dots are lit
    light: float = 1
    scale: float = 1
    lift: float = 0
    pace: float = 1
    tremble: float = 0
    pulse_seconds: float = 4  # 0 is no pulse
    eye_size: float = 0.062
    eye_open: float = 1  # height over width
    eye_point: float = 0  # 0 is round, 1 a diamond
    eye_tilt: float = 0  # radians, inner corners down
    eye_skew: float = 0  # how much lower the right eye sits
    eye_scan: float = 0
    eye_light: float = 1
    pupil: float = 0.5  # as a share of the eye
    bloom: float = 0.4

    @property
    def colour(self) -> Colour:
        return self.red, self.green, self.blue


_BY_EMOTION = (
    Pose(scale=0.88, pace=1.3, pulse_seconds=2.6, pupil=0.62, bloom=1),  # joy
    Pose(lift=0.05, pace=0.8, pulse_seconds=4.8, pupil=0.32, bloom=0.6),  # trust
    Pose(scale=0.95, tremble=1, pace=1.5, pulse_seconds=2.4, eye_size=0.05, pupil=1),  # fear
    Pose(scale=1.14, pulse_seconds=2.4, eye_size=0.082, pupil=0.22, bloom=0.7),  # surprise
    Pose(  # sadness
        lift=-0.07, pace=0.45, pulse_seconds=5.2, eye_open=0.8, eye_tilt=-0.4, eye_light=0.7,
        pupil=0, bloom=0.15,
    ),
    Pose(  # disgust
        scale=0.85, pace=0.25, pulse_seconds=4.8, eye_open=0.14, eye_skew=0.04, pupil=1, bloom=0.2
    ),
    Pose(  # anger
        scale=1.08, pace=2, tremble=0.6, pulse_seconds=2.2, eye_size=0.07, eye_open=0.55,
        eye_tilt=0.42, pupil=0.6, bloom=0,
    ),
    Pose(scale=0.93, eye_size=0.058, eye_open=1.4, eye_point=0.8, eye_scan=1, pupil=0.36),
)  # fmt: skip
_DREAMING = Pose(scale=1.1, pace=0.35, pulse_seconds=0, eye_size=0.07, eye_point=1, pupil=0)
_DEAD = Pose(
    shown=16, light=0.6, pace=0.08, pulse_seconds=0, eye_open=0.05, eye_light=0.6, pupil=0, bloom=0
)
_DOTS_BY_PHASE = (80, 68, 40, 20, 10)
_LIGHT_BY_PHASE = (1, 0.95, 0.85, 0.75, 0.65)


def pose_of(hue: float, condition: Condition) -> Pose:
    if condition.dead:
        return _coloured(_DEAD, SILVER)
    red, green, blue = (round(255 * n) for n in colorsys.hls_to_rgb(hue % 360 / 360, 0.69, 0.36))
    pose = (
        _coloured(_DREAMING, DREAM_COLOUR)
        if condition.dreaming
        else _coloured(_BY_EMOTION[condition.emotion], (red, green, blue))
    )
    light = _LIGHT_BY_PHASE[condition.phase]
    return pose._replace(
        shown=_DOTS_BY_PHASE[condition.phase], light=light, bloom=pose.bloom * light
    )


def _coloured(pose: Pose, colour: Colour) -> Pose:
    return pose._replace(red=colour[0], green=colour[1], blue=colour[2])
