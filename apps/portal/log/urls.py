from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.log import views

app_name = "log"
golem_menu = MenuEntry("Log", order=120, key="l", is_public=True)
urlpatterns = [
    path("golems/<number:golem_id>/log/", views.index, name="index"),
]
