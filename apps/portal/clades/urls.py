from django.urls import path

from apps.portal.clades import views
from apps.portal.layout.menus import MenuEntry

app_name = "clades"
menu = [MenuEntry("Families", "world", 40, "Clades: Golems that learn together", audience="anyone")]
urlpatterns = [
    path("world/clades/", views.index, name="index"),
    path("world/clades/<number:clade_id>/", views.clade, name="clade"),
]
