from django.urls import path

from apps.portal.dreams import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "dreams"
golem_menu = MenuEntry("Dreams", order=60, key="d")
urlpatterns = [
    path("golems/<number:golem_id>/dreams/", views.index, name="index"),
    path("golems/<number:golem_id>/dreams/<number:number>/", views.dream, name="dream"),
]
