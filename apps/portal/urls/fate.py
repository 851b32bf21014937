"""The Spectre, mortality and the generations."""

from django.urls import path

from apps.portal.pages import body, generations, memorial, mortality, spectres

golem_patterns = [
    path("form.json", spectres.form, name="spectre-form"),
    path(
        "stills/<slug:emotion>/<slug:phase>/<slug:state>.svg", spectres.still, name="spectre-still"
    ),
    path("spectre/", body.body, name="body"),
    path("mortality/", mortality.mortality, name="mortality"),
    path("decay/", mortality.switch_decay, name="switch-decay"),
    path("memorial/", memorial.memorial, name="memorial"),
    path("memorial.png", memorial.card, name="memorial-card"),
    path("mourn/", memorial.mourn, name="mourn"),
    path("lineage/", generations.lineage, name="lineage"),
]

urlpatterns = [
    path("graveyard/", generations.graveyard, name="graveyard"),
    path("sprites/", generations.sprites, name="sprites"),
]
