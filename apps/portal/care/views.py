"""Feeding, steering, pausing, pressing and retiring a Golem."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from apps.common.errors import Refusal
from apps.golems.models import Golem
from apps.portal.care.buttons import perform
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page


@require_POST
@owner_only
def button(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    return _answer(request, golem, name)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def retire(request: HttpRequest, golem: Golem) -> HttpResponse:
    if request.method != "POST":
        return golem_page(request, golem, "care/retire.html")
    return _answer(request, golem, "retire")


def _answer(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    try:
        _, notice = perform(golem, name, request.POST)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, notice)
    return redirect(golem)
