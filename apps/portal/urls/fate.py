"""The Spectre, mortality and the generations."""

from django.urls import URLPattern, path

from apps.portal.pages import mortality, spectres

golem_patterns = [
    path("form.json", spectres.form, name="spectre-form"),
    path(
        "stills/<slug:emotion>/<slug:phase>/<slug:state>.svg", spectres.still, name="spectre-still"
    ),
    path("mortality/", mortality.mortality, name="mortality"),
    path("lineage/", mortality.lineage, name="lineage"),
]

urlpatterns: list[URLPattern] = []
