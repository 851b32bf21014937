from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.my_settings import views

app_name = "my_settings"
menu = [MenuEntry("My settings", "settings", 10, "Your account, password and time zone")]
urlpatterns = [
    path("settings/", views.index, name="index"),
    path("settings/export/", views.export_data, name="export-data"),
    path("settings/delete/", views.delete_account, name="delete-account"),
]
