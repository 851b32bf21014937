"""Every minted token. It is public."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.nfts import artworks
from apps.portal.gallery.listing import listing_context


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "gallery/index.html", listing_context(request, artworks.public_tokens()))
