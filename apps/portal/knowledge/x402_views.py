"""The knowledge market for programs. Neither route looks at the session."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from apps.accounts.client_ip import client_of
from apps.chain import usdc
from apps.chain.models import Chain
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit, TooFast
from apps.knowledge import listings, money, track_records
from apps.portal.knowledge.forms import MarketFilter
from apps.portal.layout.origin import origin_of
from apps.portal.layout.pagination import page_of

REQUESTS = Limit(120, "requests for entries", "a minute")


@require_safe
def listings_json(request: HttpRequest) -> HttpResponse:
    if reason := money.closed_because():
        return _error(HTTPStatus.SERVICE_UNAVAILABLE, reason)
    page = page_of(request, MarketFilter(request.GET).listings())
    cards = [
        {
            "url": origin_of(request) + reverse("knowledge:entry-json", args=[card.id]),
            "price": card.price,
            "note": card.note,
            "record": card.record.model_dump(),
        }
        for card in track_records.cards(page)
    ]
    return JsonResponse(
        {
            "network": f"eip155:{Chain.current().chain_id}",
            "asset": usdc.address(),
            "practice": usdc.is_practice(),
            "pages": page.paginator.num_pages,
            "listings": cards,
        }
    )


@require_GET
@never_cache
def entry_json(request: HttpRequest, listing_id: int) -> HttpResponse:
    listing = listings.search().filter(pk=listing_id).first()
    if listing is None:
        return _error(HTTPStatus.NOT_FOUND, "That is not for sale.")
    from apps.knowledge import paywall  # and with it x402 and web3

    try:
        REQUESTS.spend(client_of(request))
        url = origin_of(request) + request.path
        answer = paywall.serve(listing, url, request.headers.get("Payment-Signature"))
    except TooFast as refusal:
        response = _error(HTTPStatus.TOO_MANY_REQUESTS, str(refusal))
        response["Retry-After"] = refusal.wait_seconds
        return response
    except Refusal as refusal:
        return _error(HTTPStatus.SERVICE_UNAVAILABLE, str(refusal))
    return JsonResponse(answer.body, status=answer.status, headers=answer.headers)


def _error(status: HTTPStatus, message: str) -> HttpResponse:
    return JsonResponse({"error": status.name.lower(), "message": message}, status=status)
