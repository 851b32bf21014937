from django.urls import path

from apps.portal.lethe import views

app_name = "lethe"
urlpatterns = [
    path("world/lethe/", views.index, name="index"),
    path("world/lethe/river.svg", views.river_image, name="river"),
    path("world/lethe/<number:entry_id>/", views.entry, name="entry"),
]
