from django.urls import path

from apps.portal.gallery import views

app_name = "gallery"
urlpatterns = [
    path("gallery/", views.index, name="index"),
]
