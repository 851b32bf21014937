from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.operator import views

app_name = "operator"
menu = [MenuEntry("Operator", "settings", 90, "Run this portal", audience="operator")]
urlpatterns = [
    path("operator/", views.index, name="index"),
    path("operator/speed/", views.set_speed, name="set-speed"),
    path("operator/skip/", views.skip, name="skip"),
    path("operator/skip/stop/", views.stop_skipping, name="stop-skipping"),
    path("operator/engagement/", views.engagement, name="engagement"),
]
