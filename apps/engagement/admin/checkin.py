from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.engagement.models import Bookmark


@admin.register(Bookmark)
class BookmarkAdmin(ReadOnlyAdmin):
    list_display = ["golem", "section", "read_through", "seen_at"]
    search_fields = ["golem__name"]
