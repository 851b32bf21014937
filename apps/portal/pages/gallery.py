"""Walls of tokens: all of them, those for sale, and one Golem's. All of it is public."""

from typing import Any, get_args

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.mind.protocol.intents import Occasion
from apps.golems.mind.protocol.terms import EMOTIONS, PHASES
from apps.golems.models import Golem
from apps.nfts import sales
from apps.nfts.models import MarketEvent, Standing, TokenQuerySet
from apps.portal import artworks, history, walls
from apps.portal.frame import addresses_of_reader
from apps.portal.pages.access import anyone, golem_page, origin_of, page_of

WALL_LENGTH = 24
EVENTS_SHOWN = 8
RATINGS = {
    "high": ("0.7 and over", Q(rating__gte=0.7)),
    "middling": ("0.4 to 0.7", Q(rating__gte=0.4, rating__lt=0.7)),
    "low": ("Under 0.4", Q(rating__lt=0.4)),
    "none": ("Not rated", Q(rating__isnull=True)),
}


def _choice(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices={"": "Any"} | choices, required=False, label=label)


def _any_of(names: tuple[str, ...], label: str) -> forms.ChoiceField:
    return _choice(label, {name: name.title() for name in names})


class WallFilter(forms.Form):
    occasion = _any_of(get_args(Occasion), "Kind")
    emotion = _any_of(EMOTIONS, "Emotion")
    phase = _any_of(PHASES, "Phase")
    generation = forms.IntegerField(
        min_value=0,
        max_value=10**6,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": "Any"}),
    )
    rating = _choice("Self-rating", {key: name for key, (name, _) in RATINGS.items()})
    order = _choice("Order", {key: order.label for key, order in walls.ORDERS.items()})
    golem = forms.ModelChoiceField(
        Golem.objects.filter(hidden=False).only("name"), required=False, widget=forms.HiddenInput
    )


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    return render(request, "tokens/gallery.html", _wall(request, artworks.exhibited()))


@require_safe
def bazaar(request: HttpRequest) -> HttpResponse:
    on_sale = artworks.hung().filter(pk__in=Standing.objects.for_sale(sales.now()).values("pk"))
    sold = MarketEvent.objects.filter(kind__in=MarketEvent.SALES)
    context = _wall(request, on_sale) | {"sold": _latest(request, sold)}
    return render(request, "bazaar/bazaar.html", context)


@require_safe
@anyone
def artist(request: HttpRequest, golem: Golem) -> HttpResponse:
    works, address = artworks.hung().filter(golem=golem), golem.wallet.address
    events = MarketEvent.objects.filter(token__golem=golem)
    sold = list(events.filter(kind__in=MarketEvent.SALES).values_list("amount_wei", "royalty_wei"))
    dealings = MarketEvent.objects.filter(Q(token__golem=golem) | Q(actor=address))
    return golem_page(
        request,
        golem,
        "golems/artist.html",
        page=page_of(request, works, WALL_LENGTH),
        collected=artworks.exhibited().filter(standing__seller=address).exclude(golem=golem),
        cover=works.filter(occasion="dream").first() or works.first(),
        origin=origin_of(request),
        sales=len(sold),
        highest_wei=max((amount or 0 for amount, _ in sold), default=0),
        royalties_wei=sum(royalty for _, royalty in sold),
        self_bids=events.filter(actor=address, kind__in=history.BIDDING).count(),
        dealings=_latest(request, dealings.exclude(kind__in=history.BOOKKEEPING)),
    )


def _wall(request: HttpRequest, tokens: TokenQuerySet) -> dict[str, Any]:
    form = WallFilter(request.GET)
    form.is_valid()  # a filter that makes no sense is left out, and the form says which
    chosen = {name: value for name, value in form.cleaned_data.items() if value not in ("", None)}
    exact = dict(chosen)
    order = walls.ORDERS[exact.pop("order", "")]
    _, rated = RATINGS.get(exact.pop("rating", ""), ("", Q()))
    page = page_of(request, walls.Hanging(tokens.filter(rated, **exact), order), WALL_LENGTH)
    hung = artworks.hung().in_bulk(page.object_list)
    page.object_list = [hung[key] for key in page.object_list]
    return {"form": form, "chosen": chosen, "page": page}


def _latest(request: HttpRequest, events: Any) -> list[history.Told]:
    newest = history.with_details(events).order_by("-pk")[:EVENTS_SHOWN]
    return history.told(newest, addresses_of_reader(request), titled=True)
