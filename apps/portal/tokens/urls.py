from django.urls import path

from apps.portal.tokens import views

app_name = "tokens"
urlpatterns = [
    path("tokens/<number:token_id>/", views.token, name="token"),
]
