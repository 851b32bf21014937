from django.urls import path

from apps.portal.trials import views

app_name = "trials"
urlpatterns = [
    path("trials/", views.index, name="index"),
    path("trials/<number:number>/remove/", views.remove, name="remove"),
]
