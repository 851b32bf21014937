from django.urls import path

from apps.portal.hatch import views

app_name = "hatch"
urlpatterns = [
    path("hatch/", views.index, name="index"),
    path("golems/<number:golem_id>/heir/", views.heir, name="heir"),
    path("eggs/<number:egg_id>/", views.egg, name="egg"),
]
