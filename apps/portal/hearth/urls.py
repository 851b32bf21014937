from django.urls import path

from apps.portal.hearth import views
from apps.portal.layout.menus import MenuEntry

app_name = "hearth"
menu = [MenuEntry("Now", "home", 10, "Hearth: what it is doing", key="h", audience="anyone")]
urlpatterns = [
    path("golems/<number:golem_id>/", views.index, name="index"),
    path("tips/dismiss/", views.dismiss_tip, name="dismiss-tip"),
]
