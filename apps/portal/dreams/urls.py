from django.urls import path

from apps.portal.dreams import views
from apps.portal.layout.menus import MenuEntry

app_name = "dreams"
menu = [MenuEntry("Dreams", "mind", 10, "Its journal and its guesses", key="d")]
urlpatterns = [
    path("golems/<number:golem_id>/dreams/", views.index, name="index"),
    path("golems/<number:golem_id>/dreams/<number:number>/", views.dream, name="dream"),
]
