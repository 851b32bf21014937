"""The knowledge market."""

from django.urls import URLPattern, path

from apps.portal.pages import knowledge, paywall, stall

golem_patterns: list[URLPattern] = []

urlpatterns = [
    path("knowledge/", knowledge.market, name="knowledge"),
    path("knowledge/listings.json", paywall.catalogue, name="listings-json"),
    path("knowledge/<number:listing_id>/", knowledge.listing_page, name="listing"),
    path("knowledge/<number:listing_id>/entry.json", paywall.entry, name="listing-entry"),
    path("knowledge/<number:listing_id>/buy/", knowledge.buy, name="listing-buy"),
    path("knowledge/<number:listing_id>/delist/", stall.delist, name="listing-delist"),
    path("knowledge/<number:listing_id>/bar/", knowledge.bar, name="listing-bar"),
    path("knowledge/sell/<number:entry_id>/", stall.sell, name="sell-entry"),
    path("knowledge/mine/", stall.stall, name="stall"),
    path("knowledge/faucet/", stall.faucet, name="knowledge-faucet"),
]
