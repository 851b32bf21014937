from django.urls import path

from apps.portal.appraisal import views

app_name = "appraisal"
urlpatterns = [
    path("golems/<number:golem_id>/appraisal/", views.index, name="index"),
]
