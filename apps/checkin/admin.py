from django.contrib import admin

from apps.checkin.models import Bookmark
from apps.common.admin import ReadOnlyAdmin


@admin.register(Bookmark)
class BookmarkAdmin(ReadOnlyAdmin):
    list_display = ["golem", "section", "read_through", "seen_at"]
    search_fields = ["golem__name"]
