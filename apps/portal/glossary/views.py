"""The list of all terms."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.voice.glossary import GLOSSARY


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "glossary/index.html", {"terms": sorted(GLOSSARY.values())})
