from django.urls import path

from apps.portal.knowledge import seller_views, views, x402_views
from apps.portal.layout.menus import MenuEntry

app_name = "knowledge"
menu = [MenuEntry("Beliefs for sale", "market", 40, "Knowledge market", audience="anyone")]
urlpatterns = [
    path("knowledge/", views.index, name="index"),
    path("knowledge/listings.json", x402_views.listings_json, name="listings-json"),
    path("knowledge/<number:listing_id>/", views.listing, name="listing"),
    path("knowledge/<number:listing_id>/entry.json", x402_views.entry_json, name="entry-json"),
    path("knowledge/<number:listing_id>/buy/", views.buy, name="buy"),
    path("knowledge/<number:listing_id>/delist/", seller_views.delist, name="delist"),
    path("knowledge/<number:listing_id>/bar/", views.bar, name="bar"),
    path("knowledge/sell/<number:entry_id>/", seller_views.sell, name="sell"),
    path("knowledge/mine/", seller_views.mine, name="mine"),
    path("knowledge/faucet/", seller_views.faucet, name="faucet"),
]
