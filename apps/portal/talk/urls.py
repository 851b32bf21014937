from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.talk import views

app_name = "talk"
golem_menu = MenuEntry("Talk", order=10, key="t")
urlpatterns = [
    path("golems/<number:golem_id>/talk/", views.index, name="index"),
    path("golems/<number:golem_id>/talk/forget/", views.forget, name="forget"),
]
