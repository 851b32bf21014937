from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.voice.models import Exchange, Memory, Speaker, Spending, Telling


@admin.register(Exchange)
class ExchangeAdmin(ReadOnlyAdmin):
    """Shows how a model is faring. What was said is between an owner and a Golem."""

    list_display = fields = ("golem", "created_at", "voice", "trouble", "cost")
    list_select_related = ("golem",)


@admin.register(Telling)
class TellingAdmin(ReadOnlyAdmin):
    list_display = ("golem", "subject", "number", "voice")
    list_filter = ("subject",)
    list_select_related = ("golem",)


@admin.register(Speaker)
class SpeakerAdmin(ReadOnlyAdmin):
    list_display = ("golem", "voice")
    list_select_related = ("golem",)


@admin.register(Spending)
class SpendingAdmin(ReadOnlyAdmin):
    list_display = ("golem", "day", "amount")
    list_select_related = ("golem",)
    ordering = ("-day", "-amount")


@admin.register(Memory)
class MemoryAdmin(ReadOnlyAdmin):
    """Shows that there is one, and never what it is."""

    list_display = fields = ("golem", "created_at")
    list_select_related = ("golem",)
