from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.sprites import views

app_name = "sprites"
menu = [MenuEntry("Bodies", "golems", 60, "Sprites: the bodies of all your Golems")]
urlpatterns = [
    path("sprites/", views.index, name="index"),
]
