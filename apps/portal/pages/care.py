"""What an owner can do for a Golem. Each act is a letter, read at its next heartbeat."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems import inbox, racks
from apps.golems.mind import Letter
from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, InboxLetter
from apps.portal.fields import DollarsField
from apps.portal.pages.access import golem_page, owner_only

PRESSES = Limit(120, "pressed records", "an hour")


class FeedForm(forms.Form):
    amount = DollarsField(min_value=inbox.LEAST_MEAL_DOLLARS, max_value=inbox.LARGEST_MEAL_DOLLARS)


class SteerForm(forms.Form):
    choice = forms.ChoiceField(choices=list(letters.STEER_CHOICES.items()), label="Steer")


class PauseForm(forms.Form):
    paused = forms.BooleanField(required=False)


class PressForm(forms.Form):
    title = forms.CharField(max_length=80, required=False)


class Act(NamedTuple):
    letter: Letter
    notice: str


def _feed(golem: Golem, chosen: dict[str, Any]) -> Act:
    amount = int(chosen["amount"] * DOLLAR)
    return Act(letters.Feed(amount=amount), f"{words.dollars(amount)} is on its way to {golem}.")


def _steer(golem: Golem, chosen: dict[str, Any]) -> Act:
    return Act(letters.Steer(**chosen), f"{golem} will answer at its next heartbeat.")


def _pause(golem: Golem, chosen: dict[str, Any]) -> Act:
    change = "stop buying" if chosen["paused"] else "trade again"
    return Act(letters.Pause(**chosen), f"{golem} will {change}.")


def _press(golem: Golem, chosen: dict[str, Any]) -> Act:
    vitals = golem.vitals
    if vitals.next_press_at > vitals.due_at:
        wait = words.span(vitals.next_press_at - vitals.at)
        raise Refusal(f"{golem} can press its next record in {wait} of world time.")
    if golem.inbox.filter(read_at=None, kind="press").exists():
        raise Refusal(f"{golem} is about to press a record already.")
    PRESSES.spend(golem.owner_id)
    return Act(letters.Press(**chosen), "Its next heartbeat will be pressed.")


def _retire(golem: Golem, chosen: dict[str, Any]) -> Act:
    return Act(letters.Retire(), f"{golem} is let go.")


_ACTS: dict[str, tuple[type[forms.Form], Callable[[Golem, dict[str, Any]], Act]]] = {
    "feed": (FeedForm, _feed),
    "steer": (SteerForm, _steer),
    "pause": (PauseForm, _pause),
    "press": (PressForm, _press),
    "retire": (forms.Form, _retire),
}


def perform(golem: Golem, name: str, data: Mapping[str, Any]) -> tuple[InboxLetter, str]:
    """Do what the button `name` does with its form's `data`. Gives the letter and a notice."""
    form_class, act = _ACTS[name]
    form = form_class(data)
    if not form.is_valid():
        raise Refusal(
            " ".join(f"{field.label}: {error}" for field in form for error in field.errors)
        )
    letter, notice = act(golem, form.cleaned_data)
    return inbox.post_from_person(golem, letter), notice


@require_POST
@owner_only
def button(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    return _answer(request, golem, name)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def retire(request: HttpRequest, golem: Golem) -> HttpResponse:
    if request.method != "POST":
        return golem_page(request, golem, "golems/retire.html")
    return _answer(request, golem, "retire")


@require_safe
@never_cache
@owner_only
def song(request: HttpRequest, golem: Golem) -> HttpResponse:
    return JsonResponse(racks.live_song(golem.pk))


def _answer(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    try:
        _, notice = perform(golem, name, request.POST)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, notice)
    return redirect(golem)
