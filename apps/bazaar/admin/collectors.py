from django.contrib import admin

from apps.bazaar.models import FollowedWallet, NoticeMark, Order, PracticeWallet
from apps.common.admin_tools import ReadOnlyAdmin


@admin.register(PracticeWallet)
class PracticeWalletAdmin(ReadOnlyAdmin):
    list_display = ["user", "wallet"]
    search_fields = ["user__username", "wallet__address"]


@admin.register(Order)
class OrderAdmin(ReadOnlyAdmin):
    list_display = ["summary", "user", "token", "dispatch__state"]
    list_filter = ["dispatch__state"]
    search_fields = ["user__username"]


@admin.register(NoticeMark)
class NoticeMarkAdmin(ReadOnlyAdmin):
    list_display = ["user", "read_through"]
    search_fields = ["user__username"]


admin.site.register(FollowedWallet, ReadOnlyAdmin)
