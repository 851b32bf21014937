from django.contrib import admin
from django.contrib.admin.models import LogEntry

from apps.common.admin import ReadOnlyAdmin
from apps.operations.models import Worker


@admin.register(Worker)
class WorkerAdmin(ReadOnlyAdmin):
    list_display = ["queue", "name", "seen_at", "failing"]


@admin.register(LogEntry)
class ActionAdmin(ReadOnlyAdmin):
    list_display = fields = ["action_time", "user", "object_repr", "deed"]
    list_select_related = ["user"]
    search_fields = ["user__username", "object_repr", "change_message"]

    def deed(self, entry: LogEntry) -> str:
        return entry.get_change_message()
