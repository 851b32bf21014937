from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.playbook import views

app_name = "playbook"
menu = [
    MenuEntry("Trading rules", "mind", 30, "Playbook: its rules, and teaching it yours", key="b")
]
urlpatterns = [
    path("golems/<number:golem_id>/playbook/", views.index, name="index"),
    path("golems/<number:golem_id>/playbook/teach/", views.teach, name="teach"),
    path("golems/<number:golem_id>/playbook/take-back/", views.take_back, name="take-back"),
]
