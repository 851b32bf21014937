"""All that a look adds to the cloud, as specks that every medium draws alike."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from apps.golems.spectre.look import GHOST_STEPS, RARITIES, Look, MarkKind, Worn
from apps.golems.spectre.pose import BONE, GOLD, SILVER, Colour
from apps.golems.spectre.stipple import Point, Speck, Stipple, ellipse, polar, towards

MOST_ADORNMENTS = 17
SCAR_COLOUR = (210, 126, 132)
REGALIA = ("crown", "wings", "orb")

_SCAR_DEGREES = (184, 207, 160, 228, 141)
_ADORNMENTS_IN_FRONT = 9


class Ornament(NamedTuple):
    key: str
    specks: tuple[Speck, ...]
    colour: Colour | None = None  # None is the cloud's own
    light: float = 1
    spin: float = 0  # radians a second, about the centre
    sway: float = 0  # radians to each side


class Iris(NamedTuple):
    """Rays around an eye, each a line between two points that are measured in the eye's size."""

    key: str
    sides: tuple[int, ...]  # -1 is the left eye
    rays: tuple[tuple[Point, Point], ...]
    colour: Colour | None


def mark_key(number: int) -> str:
    return f"mark-{number}"


def regalia_of(pattern: int) -> str:
    return REGALIA[pattern % len(REGALIA)]


def ornaments_of(look: Look) -> list[Ornament]:
    return [*_of_station(look), *_of_marks(look)]


def irises_of(look: Look) -> list[Iris]:
    """An eye shows the newest iris that it has, but a parent's keeps the left one for good."""
    worn: dict[int, tuple[int, Worn]] = {}
    for number, mark in enumerate(look.marks, 1):
        if mark.kind in ("own_iris", "iris"):
            worn = {-1: (number, mark), 1: (number, mark)}
    for number, mark in enumerate(look.marks, 1):
        if mark.kind == "parents_iris":
            worn[-1] = (number, mark)
    return [
        Iris(
            mark_key(number),
            tuple(side for side in worn if worn[side][0] == number),
            _rays(mark.pattern),
            SILVER if mark.kind == "parents_iris" else None,
        )
        for number, mark in sorted(set(worn.values()))
    ]


def _rays(pattern: int) -> tuple[tuple[Point, Point], ...]:
    dust = Stipple(f"iris {pattern}")
    count, twist = 2 * round(dust.between(4, 9)), dust.scatter(0.5)
    reaches = dust.between(1.45, 1.6), dust.between(1.55, 1.9)

    def rounded(angle: float, radius: float) -> Point:
        x, y = polar(angle, radius)
        return round(x, 2), round(y, 2)

    turns = (math.tau * ray / count for ray in range(count))
    return tuple(
        (rounded(turn, 1.28), rounded(turn + twist, reaches[ray % 2]))
        for ray, turn in enumerate(turns)
    )


def _of_station(look: Look) -> Iterator[Ornament]:
    """What comes of its rarity, age, reputation and having no owner."""
    if look.resident:
        yield _drawn("ring", _residents_ring, BONE)
    if RARITIES.index(look.rarity) >= RARITIES.index("rare"):
        yield _drawn("motes", _circling_motes)._replace(spin=0.07)
    if look.rarity == "legendary":
        yield _drawn("aura", _aura, GOLD)._replace(spin=-0.02)
    if look.age == "ancient":
        yield _drawn("corona", _corona)._replace(spin=0.012)
    if look.reputation == 5:
        yield _drawn("halo", _halo, BONE)


def _drawn(key: str, draw: Callable[[Stipple], None], colour: Colour | None = None) -> Ornament:
    dust = Stipple(key)
    draw(dust)
    return Ornament(key, tuple(dust.specks), colour)


def _residents_ring(dust: Stipple) -> None:
    for step in range(150):
        dust.star(polar(math.tau * step / 150, 1.22), 0.0028, 0.5)


def _circling_motes(dust: Stipple) -> None:
    for step in range(13):
        angle, radius = step * 2.399963, dust.between(1.02, 1.2)
        dust.star(polar(angle, radius), dust.between(0.004, 0.008))
        for _ in range(40):
            behind = dust.draw() ** 1.5
            dust.grain(polar(angle - 0.16 * behind, radius), 0.6 - 0.5 * behind, 0.003)


def _aura(dust: Stipple) -> None:
    for ray in range(72):
        reach = 0.3 if ray % 3 == 0 else 0.15
        for _ in range(round(130 * reach)):
            along = dust.draw() ** 1.5
            dust.grain(polar(math.tau * ray / 72, 1 + reach * along), 0.6 - 0.5 * along, 0.003)


def _corona(dust: Stipple) -> None:
    for _ in range(2600):
        out = dust.draw() ** 3.5
        dust.grain(polar(math.tau * dust.draw(), 1.08 + 0.13 * out), 0.7 - 0.55 * out)


def _halo(dust: Stipple) -> None:
    dust.line(ellipse((0, -1.13), 0.4, 0.06), 0.9, spread=0.007, density=2)


def _of_marks(look: Look) -> Iterator[Ornament]:
    totals, seen = Counter(mark.kind for mark in look.marks), Counter[MarkKind]()
    for number, (kind, pattern) in enumerate(look.marks, 1):
        place = seen[kind]
        seen[kind] += 1
        # A new adornment takes the place of the oldest, once the right side is full.
        displaced = kind == "adornment" and place < totals[kind] - MOST_ADORNMENTS
        if kind not in _MARKS or displaced or (kind == "ghost" and not look.ghost):
            continue
        draw, colour = _MARKS[kind]
        dust = Stipple(f"mark {pattern}")
        draw(dust, place, pattern)
        yield Ornament(
            mark_key(number),
            tuple(dust.specks),
            colour,
            light=look.ghost / GHOST_STEPS if kind == "ghost" else 1,
            sway=0.16 if kind == "birthmark" and look.rarity == "legendary" else 0,
        )


def _constellation(dust: Stipple, centre: Point, reach: float) -> None:
    """The same pattern gives the same figure wherever it is put, so a ghost can be recognised."""
    count, start = round(dust.between(3.6, 6.4)), math.tau * dust.draw()
    stars = []
    for index in range(count):
        x, y = polar(start + 5.2 * index / count, reach * dust.between(0.45, 1))
        stars.append((centre[0] + 1.25 * x, centre[1] + 0.8 * y))
    dust.line(stars, 0.55)
    for star in stars:
        dust.star(star, dust.between(0.005, 0.009))


def _birthmark(dust: Stipple, place: int, pattern: int) -> None:
    _constellation(dust, polar(math.radians((118, 64)[place % 2]), 1.1), 0.1)


def _ghost(dust: Stipple, place: int, pattern: int) -> None:
    _constellation(dust, (0, 1.1), 0.1)
    for speck in list(dust.specks):
        for _ in range(30 if speck.size else 1):
            dust.grain((speck.x, speck.y), 0.3, 0.03)


def _marking(dust: Stipple, place: int, pattern: int) -> None:
    _constellation(dust, (0, -0.265), 0.072)


def _regalia(dust: Stipple, place: int, pattern: int) -> None:
    {"crown": _crown, "wings": _wings, "orb": _orb}[regalia_of(pattern)](dust)


def _crown(dust: Stipple) -> None:
    up = -math.tau / 4
    rim = [polar(up + 0.085 * step, 0.99) for step in range(-5, 6)]
    dust.line(rim, 0.5, spread=0.012, density=2.5)
    dust.star(rim[-1], 0.005)
    for step in range(-2, 3):
        tip = polar(up + 0.17 * step, 1.2 - 0.035 * abs(step))
        dust.line([rim[2 * step + 4], tip, rim[2 * step + 6]], 0.45, spread=0.004)
        dust.star(rim[2 * step + 4], 0.005)
        dust.star(tip, 0.009)


def _wings(dust: Stipple) -> None:
    for side in (-1, 1):
        for feather in range(6):
            root = (side * (0.5 + 0.03 * feather), -0.72 + 0.03 * feather)
            tip = polar(-math.tau / 4 + side * (0.56 + 0.085 * feather), 1.27 - 0.028 * feather)
            bow = (root[0] + side * 0.05, tip[1] + 0.12)
            shares = [step / 10 for step in range(11)]
            quill = [towards(towards(root, bow, s), towards(bow, tip, s), s) for s in shares]
            dust.line(quill, 0.65, spread=0.004)
            dust.star(tip, 0.006)


def _orb(dust: Stipple) -> None:
    centre = (0, -1.08)
    dust.star(centre, 0.022)
    for _ in range(420):
        dust.grain(polar(math.tau * dust.draw(), 0.085 * dust.draw() ** 0.18, centre), 0.55)
    dust.line(ellipse(centre, 0.17, 0.032), 0.6)


def _scar(dust: Stipple, place: int, pattern: int) -> None:
    """A cut across the cloud's left side, and its stitches."""
    angle = math.radians(_SCAR_DEGREES[place % len(_SCAR_DEGREES)])
    lean, length = dust.between(0.12, 0.24), dust.between(0.26, 0.36)
    start, end = polar(angle - lean / 2, 0.68), polar(angle + lean / 2, 0.68 + length)
    for _ in range(220):
        along = dust.draw()
        dust.grain(towards(start, end, along), 0.6, 0.014 * math.sin(math.pi * along))
    across = math.atan2(end[1] - start[1], end[0] - start[0]) + math.tau / 4
    for along in (0.27, 0.5, 0.73):
        middle, slant = towards(start, end, along), across + dust.scatter(0.3)
        dust.line([polar(slant, -0.03, middle), polar(slant, 0.03, middle)], 0.6)


def _radiance(dust: Stipple, place: int, pattern: int) -> None:
    for _ in range(60):
        star = polar(math.tau * dust.draw(), dust.between(0.5, 0.95))
        dust.star(star, dust.between(0.004, 0.011))
        for _ in range(24):
            dust.grain(star, 0.5, 0.07)


def _seam(dust: Stipple, place: int, pattern: int) -> None:
    """A break right through it, mended in gold."""
    angle = math.radians(dust.between(-72, -58))
    for half in (angle, angle + math.pi):
        crack = [polar(half + dust.scatter(0.085), 0.4 + 0.075 * step) for step in range(9)]
        dust.line(crack, 1, spread=0.005, density=2.2)
        dust.line([crack[4], polar(half + 0.16, 0.8), polar(half + 0.17, 0.9)], 0.7)


def _adornment(dust: Stipple, place: int, pattern: int) -> None:
    """A small gold seal. They fill two arcs on the right, each from its middle outwards."""
    row, seat = divmod(place % MOST_ADORNMENTS, _ADORNMENTS_IN_FRONT)
    steps = (seat + 1) // 2 * (-1) ** seat + row / 2
    centre = polar(0.15 * steps, 1.07 + 0.105 * row)
    points = 3 + pattern % 4
    corners = [
        polar(math.tau * (corner / (2 * points) - 0.25), (0.048, 0.022)[corner % 2], centre)
        for corner in range(2 * points + 1)
    ]
    dust.line(corners, 0.9, spread=0.001)
    dust.star(centre, 0.007)


_MARKS: dict[MarkKind, tuple[Callable[[Stipple, int, int], None], Colour | None]] = {
    "birthmark": (_birthmark, BONE),
    "ghost": (_ghost, SILVER),
    "marking": (_marking, BONE),
    "regalia": (_regalia, BONE),
    "scar": (_scar, SCAR_COLOUR),
    "radiance": (_radiance, None),
    "seam": (_seam, GOLD),
    "adornment": (_adornment, GOLD),
}
