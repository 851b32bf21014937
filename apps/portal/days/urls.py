from django.urls import path

from apps.portal.days import views
from apps.portal.layout.menus import MenuEntry

app_name = "days"
menu = [MenuEntry("Days", "home", 40, "A card for each day, and weekly reviews", key="y")]
urlpatterns = [
    path("golems/<number:golem_id>/days/", views.index, name="index"),
    path("golems/<number:golem_id>/days/<number:number>/", views.day, name="day"),
    path("golems/<number:golem_id>/weeks/<number:number>/", views.week, name="week"),
]
