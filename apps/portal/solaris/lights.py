"""Where each light lies on Solaris. Places are percentages of the picture."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import cos, log10, sin, sqrt, tau
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from apps.golems.mind.protocol.terms import DAY, clamp
from apps.world.models import Clade
from apps.world.solaris import SINKING_SECONDS, Light, Sea

MOST_NAMED_CLADES = 8
TONES = ("awake", "dreaming", "failing")
_MOST_IN_A_RING = 6
_GOLDEN_ANGLE, _GOLDEN_RATIO = 2.399963, 0.618034
_NEAREST, _FARTHEST = 80, 54


class Lamp(NamedTuple):
    x: str
    y: str
    size: str
    tone: str
    glow: int  # of four steps: a stranger may see arousal no more finely
    light: Light
    is_mine: bool = False

    def svg(self, golems_url: str) -> str:
        """Not a template, which takes 60 ms over five hundred of them."""
        light, scale = self.light, f'transform="scale({self.size})"'
        ring = f'<circle class="nimbus" r="12" {scale}/>' if light.resident else ""
        name = escape(light.name) + ", Resident" * light.resident or f"{light.golems} living"
        label = f'<circle r="13"/><text y="-18">{name}</text>'
        target = (
            f'<a href="{golems_url}{light.golem_id}/" tabindex="-1">{label}</a>'
            if light.golem_id
            else f'<g class="cluster">{label}</g>'
        )
        return (
            f'<svg class="lamp glow-{self.glow}{" mine" * self.is_mine}" x="{self.x}%"'
            f' y="{self.y}%"><g><use href="#lamp-{self.tone}" {scale}/>{ring}</g>{target}</svg>'
        )


class CladeLights(NamedTuple):
    """One clade's lights, and its dead as they sink."""

    x: str
    y: str
    name: str
    lamps: list[Lamp]
    sunken: list[tuple[str, str, str]]  # x, y, opacity


def clade_lights(sea: Sea, now: int, mine: Collection[int] = ()) -> list[CladeLights]:
    groups = [(key, list(each)) for key, each in groupby(sea.lights, lambda light: light.group)]
    named = len(groups) <= MOST_NAMED_CLADES and not sea.is_clustered
    room = min(1.0, sqrt(6 / max(1, len(groups))))
    found = []
    for place, (key, lights) in enumerate(groups):
        x, depth = 7 + 86 * (place + 0.5) / len(groups), (0.35 + place * _GOLDEN_RATIO) % 1
        # The smaller they are drawn, the more of the water they spread over, thickest far out.
        crowding = 1 - room
        depth = (depth + 0.2 * crowding * sin(key * key)) % 1
        depth **= 1 + 0.8 * crowding
        farthest, nearest = _FARTHEST - 15 * crowding, _NEAREST + 11 * crowding
        y = farthest + (nearest - farthest) * depth
        scale = (0.95 + 0.5 * depth + crowding * (depth - 0.4)) * room**0.6
        reach = room * (0.75 + 0.35 * depth)
        lamps = [
            _lamp(light, *_around(x, y, reach, seat, lights), scale, light.golem_id in mine)
            for seat, light in enumerate(lights)
        ]
        ages = [now - died_at for clade, died_at in sea.sinking if clade == key]
        sunken = [
            (
                f"{x + 2.5 * sin(4 * seat + 1):.1f}",
                f"{min(97, y + 15 * reach + 4 * age / DAY):.1f}",
                f"{0.8 * clamp(1 - age / SINKING_SECONDS):.2f}",
            )
            for seat, age in enumerate(ages)
        ]
        name = str(Clade(pk=key)) if named else ""
        found.append(CladeLights(f"{x:.1f}", f"{y - 6 - 7.5 * reach:.1f}", name, lamps, sunken))
    return found


def lamps_svg(found: Sequence[CladeLights]) -> SafeString:
    golems_url = reverse("my_golems:index")
    return SafeString("".join(lamp.svg(golems_url) for each in found for lamp in each.lamps))


def _around(
    x: float, y: float, reach: float, seat: int, lights: Sequence[Light]
) -> tuple[float, float]:
    """A few lie in a ring, and more in a sunflower's spiral."""
    count = len(lights)
    if count <= _MOST_IN_A_RING:
        radius, angle = reach * min(0.85, 0.45 * (count - 1)), tau * seat / count + 0.5
    else:
        radius, angle = 1.15 * reach * sqrt((seat + 0.5) / count), seat * _GOLDEN_ANGLE
    return x + 4.4 * radius * cos(angle), y + 7 * radius * sin(angle)


def _lamp(light: Light, x: float, y: float, scale: float, is_mine: bool) -> Lamp:
    size = scale * (0.35 + 0.75 * light.vitality) * (1 + 0.4 * log10(light.golems))
    failing = light.phase in ("declining", "terminal")
    tone = "dreaming" if light.dreaming else "failing" if failing else "awake"
    glow = int(clamp(2 + 4 * light.arousal, 0, 3))
    return Lamp(f"{x:.1f}", f"{y:.1f}", f"{size:.2f}", tone, glow, light, is_mine)
