from django.urls import path, re_path

from apps.api import views

app_name = "api"
urlpatterns = [
    path("api/v1/", views.reference, name="index"),
    re_path(r"^api/v1/docs/?$", views.reference, name="reference"),
    path("api/v1/openapi.json", views.schema, name="schema"),
    # The `path` converter would pass over an address with a line break in it.
    re_path(r"^api/v1/(?P<route>[\s\S]+)", views.call, name="call"),
    re_path(r"^mcp/?$", views.mcp, name="mcp"),
]
