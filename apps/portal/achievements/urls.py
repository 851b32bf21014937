from django.urls import path

from apps.portal.achievements import views

app_name = "achievements"
urlpatterns = [
    path("achievements/", views.index, name="index"),
    path("achievements/announce/", views.announce, name="announce"),
    path("achievements/<slug:key>/", views.achievement, name="achievement"),
]
