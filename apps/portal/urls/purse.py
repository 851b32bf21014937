"""A Golem's on-chain purse, which is opened before the Golem hatches."""

from django.urls import URLPattern, path

from apps.portal.pages import purse

golem_patterns: list[URLPattern] = []

urlpatterns = [
    path("purses/<number:purse_id>/", purse.purse, name="purse"),
    path("purses/<number:purse_id>/fund/", purse.fund, name="purse-fund"),
    path("purses/<number:purse_id>/faucet/", purse.faucet, name="purse-faucet"),
    path("purses/<number:purse_id>/withdraw/", purse.withdraw, name="purse-withdraw"),
    path("purses/<number:purse_id>/close/", purse.close, name="purse-close"),
    path("purses/<number:purse_id>/wallet/", purse.name_wallet, name="purse-wallet"),
    path("purses/<number:purse_id>/stray/", purse.return_stray, name="purse-stray"),
]
