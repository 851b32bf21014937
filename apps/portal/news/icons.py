"""The mark of static/img/icon.svg, as the PNG files that home screens need."""

import io
import math
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

VOID, _ROSE, _BONE = "#060608", "#cc90a8", "#c8b890"
_OVERSAMPLING = 3


class Icon(NamedTuple):
    pixels: int
    purpose: str
    units: int  # of the mark's own, across the picture. The mark is 25 wide.


ICONS = {
    "small": Icon(192, "any", 34),
    "large": Icon(512, "any", 34),
    "maskable": Icon(512, "maskable", 42),  # a launcher may cut all but the middle 80%
    "badge": Icon(96, "monochrome", 27),  # only its outline shows, in a phone's status bar
}


@cache
def draw(icon: Icon) -> bytes:
    side = icon.pixels * _OVERSAMPLING
    ground = (0, 0, 0, 0) if icon.purpose == "monochrome" else VOID
    picture, unit = Image.new("RGBA", (side, side), ground), side / icon.units
    turns = (math.tau * step / 16 for step in range(16))
    ring = [(11.5 * math.cos(turn), 11.5 * math.sin(turn), 1.1, _ROSE) for turn in turns]
    pen = ImageDraw.Draw(picture)
    for x, y, radius, colour in (*ring, (-4, 0, 2.2, _BONE), (4, 0, 2.2, _BONE)):
        pen.circle((side / 2 + x * unit, side / 2 + y * unit), radius * unit, colour)
    file = io.BytesIO()
    picture.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()
