from django.urls import path

from apps.portal.appraisal import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "appraisal"
golem_menu = MenuEntry("Appraisal", order=70)
urlpatterns = [
    path("golems/<number:golem_id>/appraisal/", views.index, name="index"),
]
