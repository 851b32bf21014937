from django.urls import path

from apps.portal.log import views

app_name = "log"
urlpatterns = [
    path("golems/<number:golem_id>/log/", views.index, name="index"),
]
