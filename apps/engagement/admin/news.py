from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.engagement.models import Channel, Message, Subscription


@admin.register(Subscription)
class SubscriptionAdmin(ReadOnlyAdmin):
    list_display = ["user", "quiet_from", "quiet_until", "digest_day"]
    search_fields = ["channels__address", "user__username"]


@admin.register(Channel)
class ChannelAdmin(ReadOnlyAdmin):
    list_display = ["address", "kind", "subscription", "confirmed", "topics", "ended"]
    list_filter = ["kind"]
    search_fields = ["address", "subscription__user__username"]
    exclude = ["sealed", "fingerprint"]


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = ["subject", "channel", "status", "attempts", "last_error", "created_at"]
    list_filter = ["status", "topic", "channel__kind"]
    search_fields = ["channel__address"]
    exclude = ["body"]  # it may hold a link that confirms an address
