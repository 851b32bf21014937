from django.urls import path

from apps.portal.sprites import views

app_name = "sprites"
urlpatterns = [
    path("sprites/", views.index, name="index"),
]
