from django.urls import path

from apps.portal.playbook import views

app_name = "playbook"
urlpatterns = [
    path("golems/<number:golem_id>/playbook/", views.index, name="index"),
]
