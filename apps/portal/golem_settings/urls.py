from django.urls import path

from apps.portal.golem_settings import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "golem_settings"
golem_menu = MenuEntry("Settings", order=160)
urlpatterns = [
    path("golems/<number:golem_id>/config/", views.index, name="index"),
    path("golems/<number:golem_id>/golem.toml", views.config_file, name="file"),
]
