from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.memorial import views

app_name = "memorial"
golem_menu = MenuEntry("Memorial", order=90, is_public=True, after_death=True)
urlpatterns = [
    path("golems/<number:golem_id>/memorial/", views.index, name="index"),
    path("golems/<number:golem_id>/memorial.png", views.share_image, name="share-image"),
    path("golems/<number:golem_id>/mourn/", views.mourn, name="mourn"),
    path("golems/<number:golem_id>/farewell/", views.farewell, name="farewell"),
]
