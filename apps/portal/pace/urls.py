from django.urls import path

from apps.portal.pace import views

app_name = "pace"
urlpatterns = [
    path("pace/presence/", views.report, name="report"),
    path("pace/hold/", views.hold, name="hold"),
]
