from django.urls import path

from apps.portal.lineage import views

app_name = "lineage"
urlpatterns = [
    path("golems/<number:golem_id>/lineage/", views.index, name="index"),
]
