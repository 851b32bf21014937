from django.urls import path

from apps.portal.promises import views

app_name = "promises"
urlpatterns = [
    path("promises/", views.index, name="index"),
]
