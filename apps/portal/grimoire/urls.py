from django.urls import path

from apps.portal.grimoire import views

app_name = "grimoire"
urlpatterns = [
    path("golems/<number:golem_id>/grimoire/", views.index, name="index"),
    path("golems/<number:golem_id>/grimoire/<number:number>/", views.entry, name="entry"),
    path("golems/<number:golem_id>/episodes/<number:number>/", views.episode, name="episode"),
]
