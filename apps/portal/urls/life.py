"""Hatching a Golem, watching it and caring for it."""

from django.urls import path

from apps.portal.pages import (
    about,
    care,
    config,
    days,
    decisions,
    dreams,
    grimoire,
    hatch,
    hearth,
    preferences,
    trials,
    vault,
)

golem_patterns = [
    path("", hearth.hearth, name="hearth"),
    path("log/", hearth.log, name="log"),
    path("song.json", care.song, name="song"),
    path("feed/", care.button, {"name": "feed"}, name="feed"),
    path("steer/", care.button, {"name": "steer"}, name="steer"),
    path("pause/", care.button, {"name": "pause"}, name="pause"),
    path("press/", care.button, {"name": "press"}, name="press"),
    path("retire/", care.retire, name="retire"),
    path("heir/", hatch.hatch_heir, name="heir"),
    path("days/", days.days, name="days"),
    path("days/<number:number>/", days.day, name="day"),
    path("weeks/<number:number>/", days.week, name="week"),
    path("vault/", vault.vault, name="vault"),
    path("ledger.csv", vault.ledger_csv, name="ledger-csv"),
    path("trades/", vault.trades, name="trades"),
    path("trades/<number:number>/", vault.trade, name="trade"),
    path("grimoire/", grimoire.grimoire, name="grimoire"),
    path("grimoire/<number:number>/", grimoire.entry, name="entry"),
    path("episodes/<number:number>/", grimoire.episode, name="episode"),
    path("playbook/", grimoire.playbook, name="playbook"),
    path("dreams/", dreams.dreams, name="dreams"),
    path("dreams/<number:number>/", dreams.dream, name="dream"),
    path("decisions/<number:number>/", decisions.decide, name="decide"),
    path("config/", config.config, name="config"),
    path("golem.toml", config.config_file, name="config-file"),
]

urlpatterns = [
    path("hatch/", hatch.hatch, name="hatch"),
    path("trials/", trials.trials, name="trials"),
    path("trials/<number:number>/remove/", trials.remove, name="remove-trial"),
    path("settings/", preferences.settings, name="settings"),
    *(
        path(f"mail/{each}/<token>/", preferences.follow_link, {"purpose": each}, f"mail-{each}")
        for each in ("confirm", "unsubscribe")
    ),
    path("promises/", about.promises, name="promises"),
    path("glossary/", about.glossary, name="glossary"),
    path("decisions/", decisions.decisions, name="decisions"),
]
