"""Pages that only explain: the portal's promises, and its words."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.portal.glossary import GLOSSARY
from apps.portal.life_form import LEAST_FUNDING


@require_safe
def promises(request: HttpRequest) -> HttpResponse:
    return render(request, "promises.html", {"least_funding": LEAST_FUNDING})


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "glossary.html", {"terms": sorted(GLOSSARY.values())})
