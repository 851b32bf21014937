from django.urls import path

from apps.portal.decisions import views

app_name = "decisions"
urlpatterns = [
    path("decisions/", views.index, name="index"),
    path("golems/<number:golem_id>/decisions/<number:number>/", views.decide, name="decide"),
]
