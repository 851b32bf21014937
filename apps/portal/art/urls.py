from django.urls import path

from apps.portal.art import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "art"
golem_menu = MenuEntry("Art", order=110, is_public=True)
urlpatterns = [
    path("golems/<number:golem_id>/art/", views.index, name="index"),
]
