"""A minted token's files. They are public for good, so anyone may ask."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from apps.nfts import export, gateway, store, store_repair
from apps.nfts.models import Token

FOR_A_MINUTE = {"Cache-Control": "public, max-age=60"}


@require_safe
def metadata(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.minted(), pk=token_id)
    try:
        document = store.read_file(token.current_metadata_cid)
    except store.Damage:
        return _damaged(token)
    headers = FOR_A_MINUTE | {"Access-Control-Allow-Origin": "*"}
    return HttpResponse(document, content_type="application/json", headers=headers)


@require_safe
def download(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.minted(), pk=token_id)
    name = f"bardo-token-{token.pk}"
    try:
        archive = export.as_zip(token, name)
    except store.Damage:
        return _damaged(token)
    headers = FOR_A_MINUTE | {
        "Content-Disposition": content_disposition_header(True, f"{name}.zip")
    }
    return HttpResponse(archive, content_type="application/zip", headers=headers)


def _damaged(token: Token) -> HttpResponse:
    store_repair.check(token)
    return gateway.damaged()
