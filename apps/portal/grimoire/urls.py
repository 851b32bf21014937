from django.urls import path

from apps.portal.grimoire import views
from apps.portal.layout.menus import MenuEntry

app_name = "grimoire"
menu = [MenuEntry("Beliefs", "mind", 20, "Grimoire: all that it believes", key="g")]
urlpatterns = [
    path("golems/<number:golem_id>/grimoire/", views.index, name="index"),
    path("golems/<number:golem_id>/grimoire/<number:number>/", views.entry, name="entry"),
    path("golems/<number:golem_id>/episodes/<number:number>/", views.episode, name="episode"),
]
