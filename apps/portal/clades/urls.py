from django.urls import path

from apps.portal.clades import views

app_name = "clades"
urlpatterns = [
    path("world/clades/", views.index, name="index"),
    path("world/clades/<number:clade_id>/", views.clade, name="clade"),
]
