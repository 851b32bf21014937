from django.urls import path

from apps.portal.my_golems import views

app_name = "my_golems"
urlpatterns = [
    path("golems/", views.index, name="index"),
]
