from django.urls import path

from apps.portal.api_keys import views
from apps.portal.layout.menus import MenuEntry

app_name = "api_keys"
menu = [MenuEntry("API keys", "settings", 30, "For your own programs and AI assistants")]
urlpatterns = [
    path("settings/keys/", views.index, name="index"),
    path("settings/keys/<number:key_id>/revoke/", views.revoke, name="revoke"),
]
