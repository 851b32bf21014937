"""The achievements as seals. A category has one symmetry, and no two seals have one figure."""

from cmath import rect
from functools import cache
from math import ceil, pi, sin, tau

from django.utils.html import format_html
from django.utils.safestring import SafeString

RADIUS = 15  # of a figure, in a seal of radius 20
# How many seals lie on each ring of the wheel, from the hub out.
RINGS = (5, 12, 18, 25, 32)
PITCH = 46
RIM_DOTS = 36

_RIM = format_html('<circle class="rim" r="20" pathLength="{}"/>', RIM_DOTS)
_BENDS = ((0.62, 0), (0.56, 1), (1.2, 0), (0.51, 0), (0.8, 0))


MASKED = format_html('<g class="engraving">{}<text y="4.5">?</text></g>', _RIM)


def engraving(family: int, member: int, rarity: str, share: float) -> SafeString:
    """Its rim is lit as far as its `share`, and at 1 the whole of it is."""
    won = ""
    if 0 < share < 1:
        dots = ceil(share * (RIM_DOTS - 1))
        won = format_html(
            '<circle class="won" r="20" pathLength="{}" transform="rotate(-90)"'
            ' stroke-dasharray="{}0 {}"/>',
            RIM_DOTS,
            "0 1 " * (dots - 1),
            RIM_DOTS,
        )
    return format_html(
        '<g class="engraving {}{}">{}{}<path d="{}"/><path class="heart" d="{}"/></g>',
        rarity,
        " lit" if share >= 1 else "",
        _RIM,
        won,
        figure(family, member),
        figure(family, 0),
    )


@cache
def figure(family: int, member: int) -> str:
    """The path of a star whose sides are arcs."""
    points = 5 + family
    strides = (points - 1) // 2
    stride = strides - member % strides
    turn, style = divmod(member // strides, len(_BENDS))
    bend, sweep = _BENDS[style]
    reach = RADIUS * (0.9 if sweep else 1)
    arc = bend * 2 * reach * sin(pi * stride / points)
    corners = [rect(reach, tau * ((at + turn / 2) / points - 0.25)) for at in range(points)]
    ends = corners[stride:] + corners[:stride]
    return "".join(
        f"M{a.real:.1f} {a.imag:.1f}A{arc:.1f} {arc:.1f} 0 0 {sweep} {b.real:.1f} {b.imag:.1f}"
        for a, b in zip(corners, ends, strict=True)
    )


@cache
def wheel() -> list[tuple[int, int]]:
    """The centre of each seal, from the rim in."""
    centres = [
        rect(PITCH * (ring + 0.88), tau * (at / count - 0.25))
        for ring, count in reversed(list(enumerate(RINGS)))
        for at in range(count)
    ]
    return [(round(centre.real), round(centre.imag)) for centre in centres]
