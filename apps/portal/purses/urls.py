from django.urls import path

from apps.portal.purses import views

app_name = "purses"
urlpatterns = [
    path("purses/<number:purse_id>/", views.purse, name="purse"),
    path("purses/<number:purse_id>/fund/", views.fund, name="fund"),
    path("purses/<number:purse_id>/faucet/", views.faucet, name="faucet"),
    path("purses/<number:purse_id>/withdraw/", views.withdraw, name="withdraw"),
    path("purses/<number:purse_id>/venues/", views.choose_venues, name="choose-venues"),
    path("purses/<number:purse_id>/close/", views.close, name="close"),
    path("purses/<number:purse_id>/wallet/", views.name_wallet, name="name-wallet"),
    path("purses/<number:purse_id>/stray/", views.return_stray, name="return-stray"),
]
