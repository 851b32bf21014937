from django.urls import path

from apps.portal.days import views

app_name = "days"
urlpatterns = [
    path("golems/<number:golem_id>/days/", views.index, name="index"),
    path("golems/<number:golem_id>/days/<number:number>/", views.day, name="day"),
    path("golems/<number:golem_id>/weeks/<number:number>/", views.week, name="week"),
]
