from django.urls import path

from apps.portal.privacy import views

app_name = "privacy"
urlpatterns = [
    path("golems/<number:golem_id>/privacy/", views.index, name="index"),
]
