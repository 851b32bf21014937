from django.urls import path

from apps.portal.collection import views

app_name = "collection"
urlpatterns = [
    path("collection/", views.index, name="index"),
    path("collection/read/", views.mark_read, name="mark-read"),
    path("wallets/unfollow/", views.unfollow, name="unfollow"),
]
