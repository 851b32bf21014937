from datetime import UTC, datetime

from django.contrib import admin

from apps.common.admin import ReadOnlyAdmin
from apps.market.models import ClosedCandle, PriceFeed, WorldClock


@admin.register(WorldClock)
class WorldClockAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "market", "speed", "waiting_for", "paced_at"]


@admin.register(PriceFeed)
class PriceFeedAdmin(ReadOnlyAdmin):
    list_display = ["exchange", "next_poll_at", "failures", "last_error"]


@admin.register(ClosedCandle)
class ClosedCandleAdmin(ReadOnlyAdmin):
    list_display = ["closed", "open", "high", "low", "close", "volume", "slept_through"]
    ordering = ["-closes_at"]

    @admin.display(ordering="closes_at")
    def closed(self, candle: ClosedCandle) -> datetime:
        return datetime.fromtimestamp(candle.closes_at, UTC)
