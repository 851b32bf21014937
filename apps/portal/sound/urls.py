from django.urls import path

from apps.portal.sound import views

app_name = "sound"
urlpatterns = [
    path("golems/<number:golem_id>/song.json", views.song, name="song"),
]
