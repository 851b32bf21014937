from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.purses.models import Arrival, Movement, Purse, Range, Stray, Withdrawal


@admin.register(Purse)
class PurseAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "wallet", "usdc", "closed_at", "emptied_at", "trouble"]
    list_select_related = ["owner", "wallet"]
    search_fields = ["name", "=wallet__address", "=payout"]


@admin.register(Movement)
class MovementAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "usdc", "weth", "ether", "gas_wei", "block_number"]
    list_filter = ["reason"]


@admin.register(Range)
class RangeAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "lower", "upper", "is_held"]


@admin.register(Withdrawal)
class WithdrawalAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "amount", "is_pending", "trouble", "created_at"]


@admin.register(Arrival)
class ArrivalAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "usdc", "weth", "ether", "block_number", "seen_at"]


@admin.register(Stray)
class StrayAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "token_id", "is_pending", "trouble", "created_at"]
