"""Hatching a Golem, watching it and caring for it."""

from django.urls import path

from apps.portal.pages import care, config, decisions, dreams, grimoire, hatch, hearth, vault

golem_patterns = [
    path("", hearth.hearth, name="hearth"),
    path("log/", hearth.log, name="log"),
    path("song.json", care.song, name="song"),
    path("feed/", care.feed, name="feed"),
    path("steer/", care.steer, name="steer"),
    path("pause/", care.pause, name="pause"),
    path("press/", care.press, name="press"),
    path("retire/", care.retire, name="retire"),
    path("heir/", hatch.hatch_heir, name="heir"),
    path("vault/", vault.vault, name="vault"),
    path("ledger.csv", vault.ledger_csv, name="ledger-csv"),
    path("trades/", vault.trades, name="trades"),
    path("trades/<int:number>/", vault.trade, name="trade"),
    path("grimoire/", grimoire.grimoire, name="grimoire"),
    path("grimoire/<int:number>/", grimoire.entry, name="entry"),
    path("episodes/<int:number>/", grimoire.episode, name="episode"),
    path("playbook/", grimoire.playbook, name="playbook"),
    path("dreams/", dreams.dreams, name="dreams"),
    path("dreams/<int:number>/", dreams.dream, name="dream"),
    path("decisions/<int:number>/", decisions.decide, name="decide"),
    path("config/", config.config, name="config"),
    path("golem.toml", config.config_file, name="config-file"),
]

urlpatterns = [
    path("hatch/", hatch.hatch, name="hatch"),
    path("decisions/", decisions.decisions, name="decisions"),
]
