from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.lethe import views

app_name = "lethe"
menu = [
    MenuEntry("Shared beliefs", "world", 50, "Lethe: what strangers have left", audience="anyone")
]
urlpatterns = [
    path("world/lethe/", views.index, name="index"),
    path("world/lethe/river.svg", views.river_image, name="river"),
    path("world/lethe/<number:entry_id>/", views.entry, name="entry"),
]
