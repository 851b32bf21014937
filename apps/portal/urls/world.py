"""The world that Golems share."""

from django.urls import URLPattern, path

from apps.portal.pages import landing

golem_patterns: list[URLPattern] = []

urlpatterns = [
    path("", landing.landing, name="landing"),
    path("world/", landing.world, name="world"),
    path("golems/", landing.my_golems, name="my-golems"),
]
