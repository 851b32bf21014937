from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.twins.models import Twin


@admin.register(Twin)
class TwinAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "status", "hour"]
    list_filter = ["status"]
    exclude = ["entries"]
