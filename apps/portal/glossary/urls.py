from django.urls import path

from apps.portal.glossary import views

app_name = "glossary"
urlpatterns = [
    path("glossary/", views.index, name="index"),
]
