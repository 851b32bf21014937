from django.urls import path

from apps.portal.compare import views

app_name = "compare"
urlpatterns = [
    path("compare/", views.index, name="index"),
]
