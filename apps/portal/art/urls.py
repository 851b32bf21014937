from django.urls import path

from apps.portal.art import views
from apps.portal.layout.menus import MenuEntry

app_name = "art"
menu = [MenuEntry("Works", "art", 10, "Art: its pictures and their music", audience="anyone")]
urlpatterns = [
    path("golems/<number:golem_id>/art/", views.index, name="index"),
]
