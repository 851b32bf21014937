from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.operations.models import FoundWallet, Search


@admin.register(FoundWallet)
class FoundWalletAdmin(ReadOnlyAdmin):
    list_display = ["wallet", "payout", "owner"]
    list_select_related = ["wallet", "owner"]
    search_fields = ["=wallet__address", "=payout"]


@admin.register(Search)
class SearchAdmin(ReadOnlyAdmin):
    list_display = ["holder", "rounds", "due_at"]
    search_fields = ["=holder"]
