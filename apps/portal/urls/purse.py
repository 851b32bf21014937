"""A Golem's on-chain purse."""

from django.urls import URLPattern

golem_patterns: list[URLPattern] = []

urlpatterns: list[URLPattern] = []
