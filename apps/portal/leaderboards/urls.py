from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.leaderboards import views

app_name = "leaderboards"
menu = [MenuEntry("Leaderboards", "world", 20, audience="anyone")]
urlpatterns = [
    path("world/leaderboards/", views.index, name="index"),
    path("world/leaderboards/<slug:name>/", views.index, name="board"),
]
