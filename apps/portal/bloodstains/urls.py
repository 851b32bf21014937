from django.urls import path

from apps.portal.bloodstains import views

app_name = "bloodstains"
urlpatterns = [
    path("world/bloodstains/", views.index, name="index"),
]
