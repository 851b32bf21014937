"""A Spectre's form, for the canvas, and its still, for everywhere else.

Each address names the look that it draws, so a browser may keep what it fetched.
"""

import json
import re
from typing import Any, NamedTuple

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.golems import spectre_looks
from apps.golems.mind.protocol.terms import DAY, EMOTIONS, PHASES
from apps.golems.models import Golem
from apps.golems.spectre import Condition, Look, form_of, pose_of
from apps.golems.spectre.form import ROSE_HUE
from apps.golems.spectre.look import AGES, PLAIN
from apps.golems.spectre.ornaments import irises_of, ornaments_of
from apps.golems.spectre.tombstone import CORE, tombstone_of
from apps.portal import stills

IN_ITS_PRIME = Condition(EMOTIONS.index("trust"), 0)

_STATES = {
    "awake": Condition(0, 0),
    "hollow": Condition(0, 0, ebb=1),
    "spent": Condition(0, 0, ebb=2),
    "dreaming": Condition(0, 0, dreaming=True),
    "dead": Condition(0, 0, dead=True),
}
# Its age, its tier, what is left of its ghost marking, and how many marks it has.
_LOOK = re.compile(rf"({'|'.join(AGES)})-([1-5])-([0-5])-([0-9]{{1,4}})")


class Emblem(NamedTuple):
    """Nobody's Spectre, for a page with no Golem to show."""

    pk: int = 0
    seed: int = 11
    hue: float = ROSE_HUE
    rarity: str = "common"
    mark_count: int = 0
    hidden: bool = False
    condition: Condition = Condition(EMOTIONS.index("anticipation"), 0)


EMBLEM = Emblem()


def likeness(
    golem: Golem | None,
    user: AbstractBaseUser | AnonymousUser | None,
    *,
    moving: bool = False,
    prime: bool = False,
) -> dict[str, Any]:
    """The context of `parts/spectre.html`. With `prime`, it is shown whole, alive or not."""
    body = golem or EMBLEM
    condition = IN_ITS_PRIME if prime else body.condition
    context = {"golem": golem, "prime": prime, "still_url": still_url(body, condition)}
    if not moving or condition.dead:
        return context
    return context | {
        "form_url": form_url(body),
        "pose": pose_json(body, condition),
        "is_owner": not prime and golem and user and golem.is_owned_by(user),
    }


def pose_json(body: Golem | Emblem, condition: Condition) -> str:
    pose = pose_of(body.hue, condition, _present_look(body))
    return json.dumps({name: round(float(value), 4) for name, value in pose._asdict().items()})


def form_url(body: Golem | Emblem, **more: int) -> str:
    return reverse("spectre-form", args=[body.pk], query=_query(body) | more)


def still_url(body: Golem | Emblem, condition: Condition | None = None) -> str:
    emotion, phase, dreaming, dead, ebb = condition or body.condition
    state = "dead" if dead else "dreaming" if dreaming else ("awake", "hollow", "spent")[ebb]
    args = [body.pk, EMOTIONS[emotion], PHASES[phase], state]
    return reverse("spectre-still", args=args, query=_query(body))


@require_safe
@gzip_page
def form(request: HttpRequest, golem_id: int) -> HttpResponse:
    body = _body(request, golem_id)
    shape, look = form_of(body), _asked_look(request, body)
    # Never the seed, from which its rolls against death could be worked out.
    drawing: dict[str, Any] = {
        "age": look.age,
        "rarity": look.rarity,
        "eye_gap": shape.eye_gap,
        "dots": [dot._asdict() for dot in shape.dots],
        "ornaments": [each._asdict() for each in ornaments_of(look)],
        "irises": [each._asdict() for each in irises_of(look)],
        "marks": [mark.kind for mark in look.marks],
    }
    if "stone" in request.GET:
        drawing |= {"stone": [each._asdict() for each in tombstone_of(shape)], "core": CORE}
    return kept(JsonResponse(drawing, json_dumps_params={"separators": ",:"}), body)


@require_safe
@gzip_page
def still(
    request: HttpRequest, golem_id: int, emotion: str, phase: str, state: str
) -> HttpResponse:
    if emotion not in EMOTIONS or phase not in PHASES or state not in _STATES:
        raise Http404
    body = _body(request, golem_id)
    condition = _STATES[state]._replace(emotion=EMOTIONS.index(emotion), phase=PHASES.index(phase))
    look = _asked_look(request, body)
    if condition.dead:
        context = stills.of_tombstone(form_of(body))
    else:
        context = stills.of_spectre(form_of(body), pose_of(body.hue, condition, look), look)
    return kept(render(request, "parts/spectre.svg", context, content_type="image/svg+xml"), body)


def kept(response: HttpResponse, body: Golem | Emblem) -> HttpResponse:
    audience = "private" if body.hidden else "public"
    patch_cache_control(response, max_age=DAY, **{audience: True})
    return response


def _body(request: HttpRequest, golem_id: int) -> Golem | Emblem:
    if golem_id == EMBLEM.pk:
        return EMBLEM
    golem = get_object_or_404(Golem.objects.with_vitals(), pk=golem_id)
    # Who is asking is read only then, or every picture would vary by cookie.
    if golem.hidden and not golem.is_owned_by(request.user):
        raise Http404
    return golem


def _present_look(body: Golem | Emblem) -> Look:
    if isinstance(body, Emblem):
        return PLAIN
    return spectre_looks.bare_look(
        body, tick=body.vitals.tick, seconds_lived=body.vitals.age_seconds
    )


def _query(body: Golem | Emblem) -> dict[str, Any]:
    look = _present_look(body)
    # The hue keeps one home's Golem 1 out of the cache of another at the same address.
    return {"hue": body.hue, "look": f"{look.age}-{look.reputation}-{look.ghost}-{body.mark_count}"}


def _asked_look(request: HttpRequest, body: Golem | Emblem) -> Look:
    asked = _LOOK.fullmatch(request.GET.get("look") or _query(body)["look"])
    if asked is None:
        raise Http404
    return _present_look(body)._replace(
        age=asked[1],  # type: ignore[arg-type]
        reputation=int(asked[2]),
        ghost=int(asked[3]),
        marks=spectre_looks.worn(body.pk, number__lte=int(asked[4])),
    )
