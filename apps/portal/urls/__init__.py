"""Every route. Each area lists its own, and those that lie under a Golem."""

from django.urls import include, path

from apps.portal.urls import art, fate, honours, house, life, sound, talk, world

_AREAS = (life, talk, fate, honours, world, art, sound, house)

golem_patterns = [route for area in _AREAS for route in area.golem_patterns]

urlpatterns = [
    *(route for area in _AREAS for route in area.urlpatterns),
    path("golems/<int:golem_id>/", include(golem_patterns)),
]
