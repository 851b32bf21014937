from django.urls import path

from apps.portal.talk import views

app_name = "talk"
urlpatterns = [
    path("golems/<number:golem_id>/talk/", views.index, name="index"),
    path("golems/<number:golem_id>/talk/forget/", views.forget, name="forget"),
]
