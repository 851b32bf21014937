"""Every route. Each area lists its own, and those that lie under a Golem."""

from django.urls import include, path

from apps.portal.urls import art, fate, honours, house, knowledge, life, purse, sound, talk, world

_AREAS = (life, purse, talk, fate, honours, world, knowledge, art, sound, house)

golem_patterns = [route for area in _AREAS for route in area.golem_patterns]

urlpatterns = [
    *(route for area in _AREAS for route in area.urlpatterns),
    path("golems/<number:golem_id>/", include(golem_patterns)),
]
