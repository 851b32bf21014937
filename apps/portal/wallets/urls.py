from django.urls import path

from apps.portal.wallets import views

app_name = "wallets"
urlpatterns = [
    path("wallets/challenge/", views.challenge, name="challenge"),
    path("wallets/prove/", views.prove, name="prove"),
    path("wallets/unlink/", views.unlink, name="unlink"),
]
