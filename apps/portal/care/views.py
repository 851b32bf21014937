"""Feeding, steering, pausing, pressing and retiring a Golem."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.common.errors import Refusal
from apps.events.models import GolemEvent
from apps.golems import care
from apps.golems.mind.protocol.events.conduct import Steered, SteerEnded
from apps.golems.mind.protocol.letters import STEER_CHOICES
from apps.golems.models import Golem
from apps.golems.status import status_of
from apps.market import clock
from apps.portal.care.buttons import perform
from apps.portal.hatch.forms import RISKS
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page

STEERS_SHOWN = 3


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    steers = GolemEvent.objects.filter(
        golem_id=golem.pk, routine=False, type__in=[Steered.type, SteerEnded.type]
    )
    return golem_page(
        request,
        golem,
        "care/index.html",
        status=status_of(golem, clock.read()),
        asked=care.as_asked(golem),
        risks=RISKS,
        steers=STEER_CHOICES,
        steered=steers.order_by("-sequence")[:STEERS_SHOWN],
    )


@require_POST
@owner_only
def button(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    _press(request, golem, name)
    return redirect("care:index", golem.pk)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def retire(request: HttpRequest, golem: Golem) -> HttpResponse:
    if request.method != "POST":
        return golem_page(request, golem, "care/retire.html")
    _press(request, golem, "retire")
    return redirect(golem)


def _press(request: HttpRequest, golem: Golem, name: str) -> None:
    try:
        _, notice = perform(golem, name, request.POST)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, notice)
