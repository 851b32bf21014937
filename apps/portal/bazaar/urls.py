from django.urls import path

from apps.portal.bazaar import views
from apps.portal.layout.menus import MenuEntry

app_name = "bazaar"
menu = [MenuEntry("Art for sale", "market", 20, "Bazaar: buy and bid", audience="anyone")]
urlpatterns = [
    path("bazaar/", views.index, name="index"),
    path("bazaar/<number:token_id>/<slug:name>/", views.deal, name="deal"),
    path("collection/withdraw/", views.withdraw, name="withdraw"),
]
