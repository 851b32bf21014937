from django.urls import path

from apps.accounts.first_operator import PATH
from apps.portal.first_operator import views

app_name = "first_operator"
urlpatterns = [path(f"{PATH}<slug:token>/", views.index, name="index")]
