from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.solaris import views

app_name = "solaris"
menu = [
    MenuEntry("The living", "world", 10, "Solaris: the world's Golems", key="w", audience="anyone")
]
urlpatterns = [
    path("world/", views.index, name="index"),
    path("world/water/<slug:weather>.svg", views.water, name="water"),
]
