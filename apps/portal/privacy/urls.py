from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.privacy import views

app_name = "privacy"
golem_menu = MenuEntry("Privacy", order=150)
urlpatterns = [
    path("golems/<number:golem_id>/privacy/", views.index, name="index"),
]
