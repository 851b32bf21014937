from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.mortality import views

app_name = "mortality"
menu = [MenuEntry("Lifespan", "home", 30, "Mortality: how long it has left", key="x")]
urlpatterns = [
    path("golems/<number:golem_id>/mortality/", views.index, name="index"),
    path("golems/<number:golem_id>/decay/", views.switch_decay, name="switch-decay"),
]
