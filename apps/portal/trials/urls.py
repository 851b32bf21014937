from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.trials import views

app_name = "trials"
menu = [MenuEntry("Try settings", "test", 20, "Simulate a Golem on past prices")]
urlpatterns = [
    path("trials/", views.index, name="index"),
    path("trials/<number:number>/remove/", views.remove, name="remove"),
]
