from django.urls import path

from apps.portal.hatch import views
from apps.portal.layout.menus import MenuEntry

app_name = "hatch"
menu = [MenuEntry("Hatch", "golems", 20, "Make a new Golem")]
urlpatterns = [
    path("hatch/", views.index, name="index"),
    path("golems/<number:golem_id>/heir/", views.heir, name="heir"),
    path("eggs/<number:egg_id>/", views.egg, name="egg"),
]
