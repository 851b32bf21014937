from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.privacy import views

app_name = "privacy"
menu = [MenuEntry("Privacy", "care", 30, "What strangers see of it")]
urlpatterns = [
    path("golems/<number:golem_id>/privacy/", views.index, name="index"),
]
