from django.urls import path

from apps.portal.api_keys import views

app_name = "api_keys"
urlpatterns = [
    path("settings/keys/", views.index, name="index"),
    path("settings/keys/<number:key_id>/revoke/", views.revoke, name="revoke"),
]
