from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.spectre import image_views, views

app_name = "spectre"
menu = [MenuEntry("Body", "art", 40, "Spectre: how it looks, and why", audience="anyone")]
urlpatterns = [
    path("golems/<number:golem_id>/spectre/", views.index, name="index"),
    path("golems/<number:golem_id>/form.json", image_views.form, name="form"),
    path(
        "golems/<number:golem_id>/stills/<slug:emotion>/<slug:phase>/<slug:state>.svg",
        image_views.still,
        name="still",
    ),
]
