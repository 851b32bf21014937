from datetime import UTC, datetime

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.common.admin_tools import ReadOnlyAdmin, act_on
from apps.market import clock
from apps.market.models import (
    ClosedCandle,
    PoolReading,
    PriceFeed,
    RateReading,
    WorldClock,
    YieldFeed,
)


@admin.register(WorldClock)
class WorldClockAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "market", "speed", "waiting_for", "paced_at"]
    actions = ["pause", "resume"]

    @admin.action(description="Pause the world", permissions=["mend"])
    def pause(self, request: HttpRequest, clocks: QuerySet[WorldClock]) -> None:
        act_on(request, clocks, lambda _: clock.pause(), "Paused the world.")

    @admin.action(description="Resume the world", permissions=["mend"])
    def resume(self, request: HttpRequest, clocks: QuerySet[WorldClock]) -> None:
        act_on(request, clocks, lambda _: clock.resume(), "Resumed the world.")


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


@admin.register(YieldFeed)
class YieldFeedAdmin(ReadOnlyAdmin):
    list_display = ["venue", "contract", "next_poll_at", "failures", "last_error"]


class _ReadingAdmin(ReadOnlyAdmin):
    ordering = ["-at"]

    @admin.display(ordering="at")
    def known(self, reading: PoolReading | RateReading) -> datetime:
        return datetime.fromtimestamp(reading.at, UTC)


@admin.register(PoolReading)
class PoolReadingAdmin(_ReadingAdmin):
    list_display = ["known", "price", "liquidity", "fee_growth_eth", "fee_growth_usd"]


@admin.register(RateReading)
class RateReadingAdmin(_ReadingAdmin):
    list_display = ["known", "rate"]
