"""Achievements and reputation."""

from django.urls import path

from apps.portal.pages import achievements, reputation

golem_patterns = [
    path("reputation/", reputation.reputation, name="reputation"),
    path("reputation.png", reputation.card, name="reputation-card"),
]

urlpatterns = [
    path("achievements/", achievements.achievements, name="achievements"),
    path("achievements/announce/", achievements.announce, name="announce"),
    path("achievements/<slug:key>/", achievements.achievement, name="achievement"),
]
