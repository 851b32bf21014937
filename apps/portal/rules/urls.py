from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.rules import backtest_views, views

app_name = "rules"
menu = [MenuEntry("Test a rule", "test", 10, "Backtest your own trading idea")]
urlpatterns = [
    path("rules/", views.index, name="index"),
    path("rules/preview/", views.preview, name="preview"),
    path("rules/<number:rule_id>/", views.index, name="saved"),
    path("rules/<number:rule_id>/remove/", views.remove, name="remove"),
    path("rules/tests/<number:test_id>/", backtest_views.show, name="test"),
    path("rules/tests/<number:test_id>/stop/", backtest_views.stop, name="stop-test"),
    path("rules/tests/<number:test_id>/remove/", backtest_views.remove, name="remove-test"),
    path("rules/tests/<number:test_id>/results.csv", backtest_views.sheet, name="test-csv"),
]
