"""Conversation with a Golem."""

from django.urls import URLPattern, path

from apps.portal.pages import talk

golem_patterns = [
    path("talk/", talk.talk, name="talk"),
    path("talk/forget/", talk.forget, name="talk-forget"),
]

urlpatterns: list[URLPattern] = []
