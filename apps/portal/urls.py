from django.urls import include, path

from apps.portal.pages import (
    care,
    config,
    decisions,
    dreams,
    gallery,
    grimoire,
    hatch,
    health,
    hearth,
    landing,
    mortality,
    spectres,
    vault,
)

golem_patterns = [
    path("", hearth.hearth, name="hearth"),
    path("log/", hearth.log, name="log"),
    path("form.json", spectres.form, name="spectre-form"),
    path(
        "stills/<slug:emotion>/<slug:phase>/<slug:state>.svg", spectres.still, name="spectre-still"
    ),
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
    path("mortality/", mortality.mortality, name="mortality"),
    path("lineage/", mortality.lineage, name="lineage"),
    path("decisions/<int:number>/", decisions.decide, name="decide"),
    path("config/", config.config, name="config"),
    path("golem.toml", config.config_file, name="config-file"),
]

urlpatterns = [
    path("", landing.landing, name="landing"),
    path("healthz", health.healthz, name="healthz"),
    path("hatch/", hatch.hatch, name="hatch"),
    path("world/", landing.world, name="world"),
    path("decisions/", decisions.decisions, name="decisions"),
    path("gallery/", gallery.gallery, name="gallery"),
    path("tokens/<int:token_id>/", gallery.token, name="token"),
    path("golems/", landing.my_golems, name="my-golems"),
    path("golems/<int:golem_id>/", include(golem_patterns)),
]
