from django.urls import path

from apps.portal.graveyard import views
from apps.portal.layout.menus import MenuEntry

app_name = "graveyard"
menu = [MenuEntry("Graveyard", "world", 30, audience="anyone")]
urlpatterns = [
    path("graveyard/", views.index, name="index"),
]
