from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.vault import views
from apps.portal.vault.sheets import SHEETS

app_name = "vault"
menu = [MenuEntry("Money", "home", 20, "Vault: its money, trades and costs", key="v")]
urlpatterns = [
    path("golems/<number:golem_id>/vault/", views.index, name="index"),
    path("golems/<number:golem_id>/trades/", views.trades, name="trades"),
    path("golems/<number:golem_id>/trades/<number:number>/", views.trade, name="trade"),
    path("golems/<number:golem_id>/ranges/", views.range_list, name="ranges"),
    path("golems/<number:golem_id>/ranges/<number:number>/", views.range_page, name="range"),
    path("golems/<number:golem_id>/choices/", views.choices, name="choices"),
    *(
        path(f"golems/<number:golem_id>/{name}.csv", views.sheet, {"name": name}, f"{name}-csv")
        for name in SHEETS
    ),
]
