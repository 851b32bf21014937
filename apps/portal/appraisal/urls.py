from django.urls import path

from apps.portal.appraisal import views
from apps.portal.layout.menus import MenuEntry

app_name = "appraisal"
menu = [MenuEntry("Ratings", "art", 30, "Appraisal: what it thinks of its art")]
urlpatterns = [
    path("golems/<number:golem_id>/appraisal/", views.index, name="index"),
]
