"""A filtered, sorted page of tokens."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from apps.nfts import artworks
from apps.nfts.models import TokenQuerySet
from apps.portal.bazaar import sale_history
from apps.portal.gallery import sorting
from apps.portal.gallery.forms import RATINGS, TokenFilter
from apps.portal.layout.context_processors import addresses_of_reader
from apps.portal.layout.pagination import page_of

TOKENS_A_PAGE = 24
EVENTS_SHOWN = 8


def listing_context(request: HttpRequest, tokens: TokenQuerySet) -> dict[str, Any]:
    form = TokenFilter(request.GET)
    form.is_valid()  # a filter that makes no sense is left out, and the form says which
    chosen = {name: value for name, value in form.cleaned_data.items() if value not in ("", None)}
    exact = dict(chosen)
    order = sorting.ORDERS[exact.pop("order", "")]
    _, rated = RATINGS.get(exact.pop("rating", ""), ("", Q()))
    page = page_of(
        request, sorting.SortedTokenIds(tokens.filter(rated, **exact), order), TOKENS_A_PAGE
    )
    minted_tokens = artworks.minted_tokens().in_bulk(page.object_list)
    page.object_list = [minted_tokens[key] for key in page.object_list]
    return {"form": form, "chosen": chosen, "page": page}


def latest_events(request: HttpRequest, events: Any) -> list[sale_history.HistoryLine]:
    newest = sale_history.with_details(events).order_by("-pk")[:EVENTS_SHOWN]
    return sale_history.history_lines(newest, addresses_of_reader(request), titled=True)
