"""The Grimoire as a graph: what it can notice, what may follow, and its beliefs between."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, sin, tau
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.golems.mind.protocol.cues import nearest_named
from apps.golems.mind.protocol.records import Entry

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
    "fall": ("A fall", 52, 70),
    "calmer": ("A quiet hour", 31, 53),
    "range_pays": ("A range pays", 62, 24),
    "range_loses": ("A range loses", 71, 59),
    "rate_rises": ("Rate rises", 30, 33),
    "rate_falls": ("Rate falls", 34, 71),
}
PLACES = CUES | EFFECTS

_GOLDEN_TURN = 0.381966
# Written here and not in the template, which is several times slower over a hundred of them.
_LINE = (
    '<line x1="{}%" y1="{}%" x2="{}%" y2="{}%" stroke-dasharray="0 {}" stroke-dashoffset="{}"'
    ' stroke-opacity="{}"/>'
)
_DOT = '<circle cx="{}%" cy="{}%" r="{}" fill-opacity="{}"/>'


class Node(NamedTuple):
    key: str
    label: str
    x: int
    y: int
    beliefs: int
    is_effect: bool
    radius: str


@dataclass(slots=True)
class Belief:
    entry: Entry
    title: str
    classes: str
    is_lit: bool
    shape: SafeString


class Graph(NamedTuple):
    nodes: list[Node]
    links: list[Belief]  # causal links, drawn as lines
    dots: list[Belief]  # insights and warnings, which hang between their cues and their effect


def subjects_of(entry: Entry) -> tuple[str, ...]:
    """A cue that the Golem coined stands at the named one most like it."""
    if not entry.claim:
        return ()
    return (*dict.fromkeys(map(nearest_named, entry.claim.cues)), entry.claim.effect)


def graph(beliefs: Iterable[tuple[Entry, float]], about: str) -> Graph:
    """With `about`, only the beliefs that touch that node are lit."""
    placed = [_place(entry, confidence, about) for entry, confidence in beliefs if entry.claim]
    counts = Counter(subject for each in placed for subject in subjects_of(each.entry))
    nodes = []
    for key, (label, x, y) in PLACES.items():
        count = counts[key]
        nodes.append(Node(key, label, x, y, count, key in EFFECTS, f"{1.5 + 0.7 * count**0.5:.1f}"))
    return Graph(
        nodes,
        [each for each in placed if each.entry.type == "causal_link"],
        [each for each in placed if each.entry.type != "causal_link"],
    )


def _place(entry: Entry, confidence: float, about: str) -> Belief:
    subjects = subjects_of(entry)
    points = [PLACES[subject][1:] for subject in subjects]
    brightness = f"{0.4 + 0.6 * confidence:.2f}"
    if entry.type == "causal_link":
        spacing = f"{3 + 22 * (1 - confidence) ** 2:.1f}"  # density is confidence
        classes = subjects[-1]
        shape = format_html(_LINE, *points[0], *points[-1], spacing, entry.id, brightness)
    else:
        # Beliefs about the same things would hide one another, so each is nudged by its number.
        turn, nudge = tau * _GOLDEN_TURN * entry.id, 1.5 + entry.id % 4
        x = sum(x for x, _ in points) / len(points) + nudge * cos(turn)
        y = sum(y for _, y in points) / len(points) + nudge * sin(turn)
        classes = f"mote {entry.type}"
        shape = format_html(_DOT, f"{x:.1f}", f"{y:.1f}", f"{1 + 2.4 * confidence:.1f}", brightness)
    is_lit = not about or about in subjects
    return Belief(entry, f"{entry.title}: {confidence:.0%}", classes, is_lit, shape)
