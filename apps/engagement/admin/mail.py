from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.engagement.models import Message, Subscription


@admin.register(Subscription)
class SubscriptionAdmin(ReadOnlyAdmin):
    list_display = ["address", "user", "confirmed", "topics"]
    search_fields = ["address", "user__username"]


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = ["subject", "address", "status", "attempts", "last_error", "created_at"]
    list_filter = ["status", "topic"]
    search_fields = ["address"]
    exclude = ["body"]  # it may hold a link that confirms an address
