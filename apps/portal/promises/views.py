"""What the portal promises its users."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.portal.hatch.forms import LEAST_FUNDING


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "promises/index.html", {"least_funding": LEAST_FUNDING})
