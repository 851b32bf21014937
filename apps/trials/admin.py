from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.trials.models import Trial


@admin.register(Trial)
class TrialAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "prices", "days", "status"]
    list_filter = ["status"]
    search_fields = ["owner__username"]
    exclude = ["entries", "curve"]
