"""Accounts, and running the portal."""

from django.urls import URLPattern, path

from apps.portal.pages import health

golem_patterns: list[URLPattern] = []

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
]
