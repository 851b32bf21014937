"""What an open page tells the world clock. Each answer is the header's line on the speed."""

from datetime import timedelta
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.views.decorators.http import require_POST

from apps.portal.pace.forms import ReportForm
from apps.world import pace


@require_POST
def report(request: HttpRequest) -> HttpResponse:
    form = ReportForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    tab, idle_seconds = form.cleaned_data["tab"], form.cleaned_data["idle_seconds"]
    if idle_seconds is None:
        pace.note_left(request.user.pk, tab)
    else:
        pace.note_here(request.user.pk, tab, timedelta(seconds=idle_seconds))
    return render(request, "layout/world_clock.html")


@require_POST
@login_required
def hold(request: HttpRequest) -> HttpResponse:
    pace.set_hold(cast(int, request.user.pk), request.POST.get("holds") == "yes")
    return render(request, "layout/world_clock.html")
