from django.urls import path

from apps.portal.hearth import views

app_name = "hearth"
urlpatterns = [
    path("golems/<number:golem_id>/", views.index, name="index"),
]
