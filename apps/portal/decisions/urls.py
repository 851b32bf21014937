from django.urls import path

from apps.portal.decisions import views
from apps.portal.layout.context_processors import Layout
from apps.portal.layout.menus import MenuEntry

app_name = "decisions"
menu = [
    MenuEntry(
        "Questions", "golems", 30, "Decisions: what your Golems ask you", waiting=Layout.questions
    )
]
urlpatterns = [
    path("decisions/", views.index, name="index"),
    path("golems/<number:golem_id>/decisions/<number:number>/", views.decide, name="decide"),
]
