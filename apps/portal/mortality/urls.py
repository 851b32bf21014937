from django.urls import path

from apps.portal.mortality import views

app_name = "mortality"
urlpatterns = [
    path("golems/<number:golem_id>/mortality/", views.index, name="index"),
    path("golems/<number:golem_id>/decay/", views.switch_decay, name="switch-decay"),
]
