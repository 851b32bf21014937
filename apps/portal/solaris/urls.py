from django.urls import path

from apps.portal.solaris import views

app_name = "solaris"
urlpatterns = [
    path("world/", views.index, name="index"),
    path("world/water/<slug:weather>.svg", views.water, name="water"),
]
