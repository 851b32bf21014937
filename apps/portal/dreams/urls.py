from django.urls import path

from apps.portal.dreams import views

app_name = "dreams"
urlpatterns = [
    path("golems/<number:golem_id>/dreams/", views.index, name="index"),
    path("golems/<number:golem_id>/dreams/<number:number>/", views.dream, name="dream"),
]
