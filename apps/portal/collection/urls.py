from django.urls import path

from apps.portal.collection import views
from apps.portal.layout.menus import MenuEntry

app_name = "collection"
menu = [
    MenuEntry(
        "My Collection",
        "market",
        30,
        "Sell your art, and see your bids and wallets",
        waiting=lambda layout, _: layout.unread_notices,
    )
]
urlpatterns = [
    path("collection/", views.index, name="index"),
    path("collection/read/", views.mark_read, name="mark-read"),
    path("wallets/unfollow/", views.unfollow, name="unfollow"),
]
