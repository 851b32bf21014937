from django.urls import path

from apps.portal.days import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "days"
golem_menu = MenuEntry("Days", order=20, key="y")
urlpatterns = [
    path("golems/<number:golem_id>/days/", views.index, name="index"),
    path("golems/<number:golem_id>/days/<number:number>/", views.day, name="day"),
    path("golems/<number:golem_id>/weeks/<number:number>/", views.week, name="week"),
]
