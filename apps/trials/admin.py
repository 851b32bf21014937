from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.trials.models import Backtest, SavedRule, Trial, Twin


@admin.register(Trial)
class TrialAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "prices", "days", "status"]
    list_filter = ["status"]
    search_fields = ["owner__username"]
    exclude = ["entries", "curve"]


@admin.register(SavedRule)
class SavedRuleAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner"]
    search_fields = ["owner__username"]


@admin.register(Backtest)
class BacktestAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "status"]
    list_filter = ["status"]
    search_fields = ["owner__username"]
    exclude = ["cells", "result", "trades_csv"]


@admin.register(Twin)
class TwinAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "status", "hour"]
    list_filter = ["status"]
    exclude = ["entries"]
