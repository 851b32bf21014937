from django.urls import path

from apps.portal.bloodstains import views
from apps.portal.layout.menus import MenuEntry

app_name = "bloodstains"
menu = [
    MenuEntry("Warnings", "world", 60, "Bloodstains: where Golems have died", audience="anyone")
]
urlpatterns = [
    path("world/bloodstains/", views.index, name="index"),
]
