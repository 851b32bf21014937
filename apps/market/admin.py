from datetime import UTC, datetime

from django.contrib import admin

from apps.common.admin import ReadOnlyAdmin
from apps.market.models import ClosedCandle, WorldClock


@admin.register(WorldClock)
class WorldClockAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "market", "speed", "waiting_for", "paced_at"]


@admin.register(ClosedCandle)
class ClosedCandleAdmin(ReadOnlyAdmin):
    list_display = ["closed", "open", "high", "low", "close", "volume"]
    ordering = ["-closes_at"]

    @admin.display(ordering="closes_at")
    def closed(self, candle: ClosedCandle) -> datetime:
        return datetime.fromtimestamp(candle.closes_at, UTC)
