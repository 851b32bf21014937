from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.lineage import views

app_name = "lineage"
golem_menu = MenuEntry("Lineage", order=130, is_public=True)
urlpatterns = [
    path("golems/<number:golem_id>/lineage/", views.index, name="index"),
]
