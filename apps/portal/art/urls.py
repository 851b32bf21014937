from django.urls import path

from apps.portal.art import views

app_name = "art"
urlpatterns = [
    path("golems/<number:golem_id>/art/", views.index, name="index"),
]
