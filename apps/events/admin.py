from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.events.models import GolemEvent, Stream


@admin.register(Stream)
class StreamAdmin(ReadOnlyAdmin):
    list_display = ["golem_id", "last_sequence", "thinned_through"]
    search_fields = ["=golem_id"]


@admin.register(GolemEvent)
class GolemEventAdmin(ReadOnlyAdmin):
    list_display = ["golem_id", "sequence", "tick", "moment", "type", "sentence"]
    list_filter = ["routine", "type"]
    search_fields = ["=golem_id"]
    search_help_text = "A Golem's number."

    def sentence(self, event: GolemEvent) -> str:
        return event.payload.sentence()
