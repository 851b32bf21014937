from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.log import views

app_name = "log"
menu = [
    MenuEntry(
        "Log",
        "home",
        60,
        "All that has happened",
        key="l",
        audience="anyone",
        marks_its_place=False,
    )
]
urlpatterns = [
    path("golems/<number:golem_id>/log/", views.index, name="index"),
]
