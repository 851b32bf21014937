"""Accounts, and running the portal."""

from django.urls import path

from apps.portal.pages import eggs, farewell, health, operating, personal, upkeep

golem_patterns = [
    path("farewell/", farewell.answer, name="farewell"),
]

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("metrics", health.metrics, name="metrics"),
    path("eggs/<number:egg_id>/", eggs.egg, name="egg"),
    path("settings/export/", personal.export_data, name="export-data"),
    path("settings/delete/", personal.delete_account, name="delete-account"),
    path("operator/", operating.desk, name="operator"),
    path("operator/speed/", operating.set_speed, name="set-speed"),
    path("operator/skip/", operating.skip, name="skip"),
    path("operator/skip/stop/", operating.stop_skipping, name="stop-skipping"),
    path("operator/engagement/", operating.engagement, name="engagement"),
    path("operator/upkeep/", upkeep.upkeep, name="upkeep"),
    path("operator/switches/<slug:name>/", upkeep.switch, name="switch"),
    path("operator/residents/", upkeep.keep_residents, name="keep-residents"),
    path("operator/golems/<number:golem_id>/bring-back/", upkeep.bring_back, name="bring-back"),
    path("operator/tokens/<number:token_id>/retry/", upkeep.retry_mint, name="retry-mint"),
]
