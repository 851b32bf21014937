"""The Grimoire as a star chart: what it can notice, what may follow, and its beliefs between."""

from collections.abc import Iterable
from math import cos, sin, tau
from typing import NamedTuple

from apps.golems.mind.records import Entry

# Label, then place as percentages across and down. Cues stand round the rim, like beside like.
CUES = {
    "rally": ("Rally", 27, 11),
    "climb": ("Long climb", 50, 7),
    "high": ("Day's high", 74, 12),
    "crowd": ("Heavy volume", 86, 27),
    "storm": ("Rough water", 88, 50),
    "america": ("America", 90, 67),
    "low": ("Day's low", 81, 83),
    "sag": ("Long sag", 57, 90),
    "slide": ("Slide", 35, 88),
    "weekend": ("Weekend", 14, 80),
    "desert": ("Thin volume", 12, 64),
    "lull": ("Lull", 7, 49),
    "asia": ("Asia", 8, 34),
    "europe": ("Europe", 12, 19),
}
EFFECTS = {
    "rise": ("A rise", 47, 29),
    "wilder": ("A wild hour", 66, 45),
    "fall": ("A fall", 54, 69),
    "calmer": ("A quiet hour", 31, 53),
}
PLACES = CUES | EFFECTS

_GOLDEN_TURN = 0.381966


class Star(NamedTuple):
    key: str
    label: str
    x: int
    y: int
    beliefs: int
    is_effect: bool
    radius: str


class Belief(NamedTuple):
    entry: Entry
    confidence: float
    start: tuple[int, int]
    end: tuple[int, int]
    x: str
    y: str
    is_lit: bool

    @property
    def spacing(self) -> str:
        """Between the dots of its line: density is confidence."""
        return f"{3 + 22 * (1 - self.confidence) ** 2:.1f}"

    @property
    def brightness(self) -> str:
        return f"{0.4 + 0.6 * self.confidence:.2f}"

    @property
    def radius(self) -> str:
        return f"{1 + 2.4 * self.confidence:.1f}"


class Sky(NamedTuple):
    stars: list[Star]
    links: list[Belief]  # causal links, drawn as lines
    motes: list[Belief]  # insights and warnings, which hang between their cues and their effect


def subjects_of(entry: Entry) -> tuple[str, ...]:
    return (*entry.claim.cues, entry.claim.effect) if entry.claim else ()


def sky(beliefs: Iterable[tuple[Entry, float]], about: str) -> Sky:
    """With `about`, only the beliefs that touch that star are lit."""
    placed = [_place(entry, confidence, about) for entry, confidence in beliefs if entry.claim]
    stars = []
    for key, (label, x, y) in PLACES.items():
        count = sum(key in subjects_of(each.entry) for each in placed)
        stars.append(Star(key, label, x, y, count, key in EFFECTS, f"{1.5 + 0.7 * count**0.5:.1f}"))
    return Sky(
        stars,
        [each for each in placed if each.entry.type == "causal_link"],
        [each for each in placed if each.entry.type != "causal_link"],
    )


def _place(entry: Entry, confidence: float, about: str) -> Belief:
    subjects = subjects_of(entry)
    points = [PLACES[subject][1:] for subject in subjects]
    # Beliefs about the same things would hide one another, so each is nudged by its number.
    turn, nudge = tau * _GOLDEN_TURN * entry.id, 1.5 + entry.id % 4
    x = sum(x for x, _ in points) / len(points) + nudge * cos(turn)
    y = sum(y for _, y in points) / len(points) + nudge * sin(turn)
    is_lit = not about or about in subjects
    return Belief(entry, confidence, points[0], points[-1], f"{x:.1f}", f"{y:.1f}", is_lit)
