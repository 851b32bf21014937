"""The knowledge market."""

from django.urls import URLPattern, path

from apps.portal.pages import knowledge, paywall, stall

golem_patterns: list[URLPattern] = []

urlpatterns = [
    path("knowledge/", knowledge.market, name="knowledge"),
    path("knowledge/listings.json", paywall.catalogue, name="listings-json"),
    path("knowledge/<int:listing_id>/", knowledge.listing_page, name="listing"),
    path("knowledge/<int:listing_id>/entry.json", paywall.entry, name="listing-entry"),
    path("knowledge/<int:listing_id>/buy/", knowledge.buy, name="listing-buy"),
    path("knowledge/<int:listing_id>/delist/", stall.delist, name="listing-delist"),
    path("knowledge/<int:listing_id>/bar/", knowledge.bar, name="listing-bar"),
    path("knowledge/sell/<int:entry_id>/", stall.sell, name="sell-entry"),
    path("knowledge/mine/", stall.stall, name="stall"),
    path("knowledge/faucet/", stall.faucet, name="knowledge-faucet"),
]
