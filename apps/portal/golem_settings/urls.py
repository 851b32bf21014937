from django.urls import path

from apps.portal.golem_settings import views
from apps.portal.layout.menus import MenuEntry

app_name = "golem_settings"
menu = [MenuEntry("Its settings", "care", 20, "Its strategy and its limits")]
urlpatterns = [
    path("golems/<number:golem_id>/config/", views.index, name="index"),
    path("golems/<number:golem_id>/golem.toml", views.config_file, name="file"),
]
