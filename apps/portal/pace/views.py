"""What an open page tells the world clock. Each answer is the header's line on the speed."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from apps.portal.pace.forms import ReportForm
from apps.world import pace

View = Callable[[HttpRequest], HttpResponse]


def _from_our_script(view: View) -> View:
    """Guarded by a header, which another site's page cannot send.

    A CSRF token would not do: a report that is on its way during a sign-in would be refused, or
    its answer would put the old token's cookie back.
    """

    @csrf_exempt
    @require_POST
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if "Bardo-Presence" not in request.headers:
            return HttpResponseForbidden("Only the portal's own pages may send this.")
        return view(request)

    return checked


@_from_our_script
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


@_from_our_script
@login_required
def hold(request: HttpRequest) -> HttpResponse:
    pace.set_hold(cast(int, request.user.pk), request.POST.get("holds") == "yes")
    return render(request, "layout/world_clock.html")
