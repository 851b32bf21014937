from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.playbook import views

app_name = "playbook"
golem_menu = MenuEntry("Playbook", order=50, key="b")
urlpatterns = [
    path("golems/<number:golem_id>/playbook/", views.index, name="index"),
    path("golems/<number:golem_id>/playbook/teach/", views.teach, name="teach"),
    path("golems/<number:golem_id>/playbook/take-back/", views.take_back, name="take-back"),
]
