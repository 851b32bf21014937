from django.urls import path

from apps.portal.bazaar import views

app_name = "bazaar"
urlpatterns = [
    path("bazaar/", views.index, name="index"),
    path("bazaar/<number:token_id>/<slug:name>/", views.deal, name="deal"),
    path("collection/withdraw/", views.withdraw, name="withdraw"),
]
