"""A minted token's files. They are public for good, so anyone may ask."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.nfts import export, store
from apps.nfts.models import Token


@require_safe
@cache_control(public=True, max_age=60)
def metadata(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.minted(), pk=token_id)
    return HttpResponse(
        store.read_file(token.current_metadata_cid),
        content_type="application/json",
        headers={"Access-Control-Allow-Origin": "*"},
    )


@require_safe
@cache_control(public=True, max_age=60)
def download(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.minted(), pk=token_id)
    name = f"bardo-token-{token.pk}"
    return HttpResponse(
        export.as_zip(token, name),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.zip")},
    )
