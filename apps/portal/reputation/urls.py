from django.urls import path

from apps.portal.reputation import views

app_name = "reputation"
urlpatterns = [
    path("golems/<number:golem_id>/reputation/", views.index, name="index"),
    path("golems/<number:golem_id>/reputation.png", views.share_image, name="share-image"),
]
