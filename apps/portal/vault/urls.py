from django.urls import path

from apps.portal.layout.golem_menu import MenuEntry
from apps.portal.vault import views

app_name = "vault"
golem_menu = MenuEntry("Vault", order=30, key="v")
urlpatterns = [
    path("golems/<number:golem_id>/vault/", views.index, name="index"),
    path("golems/<number:golem_id>/ledger.csv", views.ledger_csv, name="ledger-csv"),
    path("golems/<number:golem_id>/trades/", views.trades, name="trades"),
    path("golems/<number:golem_id>/trades/<number:number>/", views.trade, name="trade"),
]
