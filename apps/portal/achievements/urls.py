from django.urls import path

from apps.portal.achievements import views
from apps.portal.layout.menus import MenuEntry

app_name = "achievements"
menu = [
    MenuEntry("Achievements", "golems", 40, key="a"),
    MenuEntry("Achievements", "world", 70, audience="visitor"),
]
urlpatterns = [
    path("achievements/", views.index, name="index"),
    path("achievements/announce/", views.announce, name="announce"),
    path("achievements/<slug:key>/", views.achievement, name="achievement"),
]
