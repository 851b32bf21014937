from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.common.admin import ReadOnlyAdmin
from apps.golems.models import (
    BirthRecord,
    Golem,
    InboxLetter,
    Intent,
    LedgerLine,
    Mark,
    Mind,
    Record,
)


@admin.register(Golem)
class GolemAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "owner", "generation", "alive", "phase", "tick", "created_at"]
    list_display_links = ["id", "name"]
    list_filter = [("died_at", admin.EmptyFieldListFilter), ("owner", admin.EmptyFieldListFilter)]
    search_fields = ["name", "owner__username", "=wallet__address"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Golem]:
        return Golem.objects.with_vitals().select_related("owner")

    @admin.display(boolean=True)
    def alive(self, golem: Golem) -> bool:
        return golem.is_alive

    def phase(self, golem: Golem) -> str:
        return golem.vitals.phase

    def tick(self, golem: Golem) -> int:
        return golem.vitals.tick


class PerGolemAdmin(ReadOnlyAdmin):
    list_select_related = ["golem"]
    search_fields = ["=golem__id", "golem__name"]
    search_help_text = "A Golem's name or number."


@admin.register(BirthRecord)
class BirthRecordAdmin(PerGolemAdmin):
    list_display = ["golem", "strategy", "funding"]

    def strategy(self, record: BirthRecord) -> str:
        return str(record.data["config"]["strategy"]["name"])

    def funding(self, record: BirthRecord) -> str:
        return f"${record.data['config']['funding']:,.2f}"


@admin.register(Mind)
class MindAdmin(PerGolemAdmin):
    list_display = ["golem", "version", "due_at", "state_bytes"]

    def state_bytes(self, mind: Mind) -> int:
        return len(mind.state)


@admin.register(InboxLetter)
class InboxLetterAdmin(PerGolemAdmin):
    list_display = ["golem", "kind", "created_at", "read_at"]
    list_filter = ["kind", ("read_at", admin.EmptyFieldListFilter)]


@admin.register(Intent)
class IntentAdmin(PerGolemAdmin):
    list_display = ["golem", "kind", "key", "status", "created_at"]
    list_filter = ["status", "kind"]


@admin.register(LedgerLine)
class LedgerLineAdmin(PerGolemAdmin):
    list_display = ["golem", "tick", "source", "target", "amount", "memo"]
    list_filter = ["source", "target"]


@admin.register(Mark)
class MarkAdmin(PerGolemAdmin):
    list_display = ["golem", "number", "kind", "tick", "sequence"]
    list_filter = ["kind"]


@admin.register(Record)
class RecordAdmin(PerGolemAdmin):
    list_display = ["golem", "kind", "number", "at"]
    list_filter = ["kind"]
