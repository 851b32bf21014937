"""What an owner can do for a Golem. Each act is a letter, read at its next heartbeat."""

from collections.abc import Callable
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.common.errors import Refusal
from apps.golems import inbox, racks
from apps.golems.mind import Letter, letters, words
from apps.golems.mind.terms import DOLLAR
from apps.golems.models import Golem
from apps.portal.fields import DollarsField
from apps.portal.pages.access import golem_page, owner_only

LARGEST_MEAL_DOLLARS = 10_000


class FeedForm(forms.Form):
    amount = DollarsField(min_value=1, max_value=LARGEST_MEAL_DOLLARS)


class SteerForm(forms.Form):
    choice = forms.ChoiceField(choices=list(letters.STEER_CHOICES.items()), label="Steer")


class PauseForm(forms.Form):
    paused = forms.BooleanField(required=False)


class PressForm(forms.Form):
    title = forms.CharField(max_length=80, required=False)


class Act(NamedTuple):
    letter: Letter
    notice: str


@require_POST
@owner_only
def feed(request: HttpRequest, golem: Golem) -> HttpResponse:
    def act(form: forms.Form) -> Act:
        amount = int(form.cleaned_data["amount"] * DOLLAR)
        return Act(
            letters.Feed(amount=amount), f"{words.dollars(amount)} is on its way to {golem}."
        )

    return _send(request, golem, FeedForm, act)


@require_POST
@owner_only
def steer(request: HttpRequest, golem: Golem) -> HttpResponse:
    def act(form: forms.Form) -> Act:
        return Act(
            letters.Steer(**form.cleaned_data), f"{golem} will answer at its next heartbeat."
        )

    return _send(request, golem, SteerForm, act)


@require_POST
@owner_only
def pause(request: HttpRequest, golem: Golem) -> HttpResponse:
    def act(form: forms.Form) -> Act:
        change = "stop buying" if form.cleaned_data["paused"] else "trade again"
        return Act(letters.Pause(**form.cleaned_data), f"{golem} will {change}.")

    return _send(request, golem, PauseForm, act)


@require_POST
@owner_only
def press(request: HttpRequest, golem: Golem) -> HttpResponse:
    def act(form: forms.Form) -> Act:
        vitals = golem.vitals
        if vitals.next_press_at > vitals.due_at:
            wait = words.span(vitals.next_press_at - vitals.at)
            raise Refusal(f"{golem} can press its next record in {wait} of world time.")
        if golem.inbox.filter(read_at=None, kind="press").exists():
            raise Refusal(f"{golem} is about to press a record already.")
        return Act(letters.Press(**form.cleaned_data), "Its next heartbeat will be pressed.")

    return _send(request, golem, PressForm, act)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def retire(request: HttpRequest, golem: Golem) -> HttpResponse:
    if request.method != "POST":
        return golem_page(request, golem, "golems/retire.html")
    return _send(request, golem, forms.Form, lambda _: Act(letters.Retire(), f"{golem} is let go."))


@require_safe
@never_cache
@owner_only
def song(request: HttpRequest, golem: Golem) -> HttpResponse:
    return JsonResponse(racks.live_song(golem.pk))


def _send(
    request: HttpRequest,
    golem: Golem,
    form_class: type[forms.Form],
    act: Callable[[forms.Form], Act],
) -> HttpResponse:
    form = form_class(request.POST)
    try:
        if not form.is_valid():
            raise Refusal(
                " ".join(f"{field.label}: {error}" for field in form for error in field.errors)
            )
        letter, notice = act(form)
        inbox.post_from_person(golem, letter)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, notice)
    return redirect(golem)
