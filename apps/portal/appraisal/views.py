"""What each piece is worth to a Golem, and why. It tells its worth, so it is the owner's alone."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems import care, stored_records
from apps.golems.mind.protocol.records import Artwork, PlacedBid, Rating
from apps.golems.models import Golem
from apps.nfts import artworks
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.pagination import page_of

PIECES_SHOWN = 12
BIDS_SHOWN = 20


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, stored_records.rows(golem.pk, Artwork), PIECES_SHOWN)
    pieces, bids = (
        stored_records.shaped(Artwork, page),
        stored_records.newest(golem.pk, PlacedBid, BIDS_SHOWN),
    )
    tokens = artworks.minted_tokens().in_bulk(
        [each.id for each in pieces] + [bid.token_id for bid in bids]
    )
    rated = stored_records.newest(golem.pk, Rating, token_id__in=[each.id for each in pieces])
    rationales = {each.token_id: each.rationale for each in reversed(rated)}
    return golem_page(
        request,
        golem,
        "appraisal/index.html",
        page=page,
        pieces=[
            (piece, tokens[piece.id], rationales.get(piece.id))
            for piece in pieces
            if piece.id in tokens
        ],
        bids=[(bid, tokens[bid.token_id]) for bid in bids if bid.token_id in tokens],
        art=care.latest_config(golem).oneirography,
    )
