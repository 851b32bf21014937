from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.mortality import views

app_name = "mortality"
golem_menu = MenuEntry("Mortality", order=80, key="x")
urlpatterns = [
    path("golems/<number:golem_id>/mortality/", views.index, name="index"),
    path("golems/<number:golem_id>/decay/", views.switch_decay, name="switch-decay"),
]
