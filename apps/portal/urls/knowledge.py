"""The knowledge market."""

from django.urls import URLPattern

golem_patterns: list[URLPattern] = []

urlpatterns: list[URLPattern] = []
