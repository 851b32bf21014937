from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.lineage import views

app_name = "lineage"
menu = [MenuEntry("Family", "home", 50, "Lineage: its parents and heirs", audience="anyone")]
urlpatterns = [
    path("golems/<number:golem_id>/lineage/", views.index, name="index"),
]
