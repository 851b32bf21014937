from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.my_golems import views

app_name = "my_golems"
menu = [MenuEntry("All", "golems", 10, "My Golems", key="m")]
urlpatterns = [
    path("golems/", views.index, name="index"),
]
