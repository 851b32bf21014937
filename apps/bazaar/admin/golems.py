from django.contrib import admin

from apps.bazaar.models import Estate, NewsCursor, Watch
from apps.common.admin_tools import ReadOnlyAdmin


@admin.register(Watch)
class WatchAdmin(ReadOnlyAdmin):
    list_display = ["golem", "token", "told"]
    list_select_related = ["golem", "token"]
    search_fields = ["golem__name", "=token__id"]


@admin.register(NewsCursor)
class NewsCursorAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "showing_hour"]


@admin.register(Estate)
class EstateAdmin(ReadOnlyAdmin):
    list_display = ["golem", "due_at"]
    list_filter = [("due_at", admin.EmptyFieldListFilter)]
    list_select_related = ["golem"]
    search_fields = ["golem__name"]
