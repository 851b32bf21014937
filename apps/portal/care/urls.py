from django.urls import path

from apps.portal.care import views
from apps.portal.layout.context_processors import Layout
from apps.portal.layout.menus import MenuEntry

app_name = "care"
menu = [
    MenuEntry(
        "Care",
        "care",
        10,
        "Feed, pause, steer, or change its risk",
        key="s",
        waiting=Layout.questions,
    )
]
urlpatterns = [
    path("golems/<number:golem_id>/care/", views.index, name="index"),
    path("golems/<number:golem_id>/risk/", views.button, {"name": "risk"}, name="risk"),
    path("golems/<number:golem_id>/feed/", views.button, {"name": "feed"}, name="feed"),
    path("golems/<number:golem_id>/steer/", views.button, {"name": "steer"}, name="steer"),
    path("golems/<number:golem_id>/pause/", views.button, {"name": "pause"}, name="pause"),
    path("golems/<number:golem_id>/press/", views.button, {"name": "press"}, name="press"),
    path("golems/<number:golem_id>/retire/", views.retire, name="retire"),
]
