from django.urls import path

from apps.portal.leaderboards import views

app_name = "leaderboards"
urlpatterns = [
    path("world/leaderboards/", views.index, name="index"),
    path("world/leaderboards/<slug:name>/", views.index, name="board"),
]
