from django.urls import path

from apps.portal.graveyard import views

app_name = "graveyard"
urlpatterns = [
    path("graveyard/", views.index, name="index"),
]
