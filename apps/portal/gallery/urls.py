from django.urls import path

from apps.portal.gallery import views
from apps.portal.layout.menus import MenuEntry

app_name = "gallery"
menu = [MenuEntry("Gallery", "market", 10, "See and hear all the art", audience="anyone")]
urlpatterns = [
    path("gallery/", views.index, name="index"),
]
