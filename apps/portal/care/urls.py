from django.urls import path

from apps.portal.care import views

app_name = "care"
urlpatterns = [
    path("golems/<number:golem_id>/feed/", views.button, {"name": "feed"}, name="feed"),
    path("golems/<number:golem_id>/steer/", views.button, {"name": "steer"}, name="steer"),
    path("golems/<number:golem_id>/pause/", views.button, {"name": "pause"}, name="pause"),
    path("golems/<number:golem_id>/press/", views.button, {"name": "press"}, name="press"),
    path("golems/<number:golem_id>/retire/", views.retire, name="retire"),
]
