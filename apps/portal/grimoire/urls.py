from django.urls import path

from apps.portal.grimoire import views
from apps.portal.layout.golem_menu import MenuEntry

app_name = "grimoire"
golem_menu = MenuEntry("Grimoire", order=40, key="g")
urlpatterns = [
    path("golems/<number:golem_id>/grimoire/", views.index, name="index"),
    path("golems/<number:golem_id>/grimoire/<number:number>/", views.entry, name="entry"),
    path("golems/<number:golem_id>/episodes/<number:number>/", views.episode, name="episode"),
]
