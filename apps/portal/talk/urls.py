from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.talk import views

app_name = "talk"
menu = [MenuEntry("Talk", "talk", 10, "Ask it anything", key="t")]
urlpatterns = [
    path("golems/<number:golem_id>/talk/", views.index, name="index"),
    path("golems/<number:golem_id>/talk/forget/", views.forget, name="forget"),
    path("golems/<number:golem_id>/talk/forget-memory/", views.forget_memory, name="forget-memory"),
]
