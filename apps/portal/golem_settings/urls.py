from django.urls import path

from apps.portal.golem_settings import views

app_name = "golem_settings"
urlpatterns = [
    path("golems/<number:golem_id>/config/", views.index, name="index"),
    path("golems/<number:golem_id>/golem.toml", views.config_file, name="file"),
]
