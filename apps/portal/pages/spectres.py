"""A Spectre's form, for the canvas, and its still, for everywhere else. Both are public."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.golems.mind.terms import EMOTIONS, PHASES
from apps.golems.models import Golem
from apps.golems.spectre import Condition, form_of, pose_of
from apps.golems.spectre.figure import Point, eyes, lit_dots
from apps.golems.spectre.form import ROSE_HUE

UNITS_PER_RADIUS = 400
_STATES = ("awake", "dreaming", "dead")
_cached = cache_control(public=True, max_age=86_400)


class Emblem(NamedTuple):
    """Nobody's Spectre, for a page with no Golem to show."""

    pk: int = 0
    seed: int = 11
    hue: float = ROSE_HUE
    condition: Condition = Condition(EMOTIONS.index("anticipation"), 0)


EMBLEM = Emblem()


def form_url(body: Golem | Emblem) -> str:
    return reverse("spectre-form", args=[body.pk], query={"hue": body.hue})


def still_url(body: Golem | Emblem) -> str:
    emotion, phase, dreaming, dead = body.condition
    state = _STATES[2 if dead else dreaming]
    args = [body.pk, EMOTIONS[emotion], PHASES[phase], state]
    # The hue keeps one home's Golem 1 out of the cache of another at the same address.
    return reverse("spectre-still", args=args, query={"hue": body.hue})


@require_safe
@_cached
@gzip_page
def form(request: HttpRequest, golem_id: int) -> JsonResponse:
    shape = form_of(_body(golem_id))
    # Never the seed, from which its rolls against death could be worked out.
    return JsonResponse({"eye_gap": shape.eye_gap, "dots": [dot._asdict() for dot in shape.dots]})


@require_safe
@_cached
@gzip_page
def still(
    request: HttpRequest, golem_id: int, emotion: str, phase: str, state: str
) -> HttpResponse:
    if emotion not in EMOTIONS or phase not in PHASES or state not in _STATES:
        raise Http404
    shape = form_of(_body(golem_id))
    condition = Condition(
        EMOTIONS.index(emotion), PHASES.index(phase), state == "dreaming", state == "dead"
    )
    pose = pose_of(shape.hue, condition)
    dots = lit_dots(shape, pose)
    motes: defaultdict[float, list[Point]] = defaultdict(list)
    for dot in dots:
        for mote in dot.motes:
            motes[round(mote.light * pose.light, 1)].append((dot.x + mote.x, dot.y + mote.y))
    context = {
        "pose": pose,
        "motes": {light: f"M{_path(points, 'h0M')}h0" for light, points in motes.items()},
        "dots": [
            [round(n * UNITS_PER_RADIUS) for n in (dot.x, dot.y, 4 * dot.size)] for dot in dots
        ],
        "eyes": [
            (
                [round(n * UNITS_PER_RADIUS) for n in eye.centre],
                _path(eye.outline),
                _path(eye.pupil),
            )
            for eye in eyes(shape, pose)
        ],
    }
    return render(request, "parts/spectre.svg", context, content_type="image/svg+xml")


def _body(golem_id: int) -> Golem | Emblem:
    if golem_id == EMBLEM.pk:
        return EMBLEM
    return get_object_or_404(Golem.objects.only("seed", "hue"), pk=golem_id)


def _path(points: Iterable[Point], joint: str = " ") -> str:
    return joint.join(f"{x * UNITS_PER_RADIUS:.1f},{y * UNITS_PER_RADIUS:.1f}" for x, y in points)
