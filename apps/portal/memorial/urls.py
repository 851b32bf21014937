from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.memorial import views

app_name = "memorial"
menu = [MenuEntry("Memorial", "home", 15, "Its last words", audience="anyone", after_death=True)]
urlpatterns = [
    path("golems/<number:golem_id>/memorial/", views.index, name="index"),
    path("golems/<number:golem_id>/memorial.png", views.share_image, name="share-image"),
    path("golems/<number:golem_id>/mourn/", views.mourn, name="mourn"),
    path("golems/<number:golem_id>/farewell/", views.farewell, name="farewell"),
]
