from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.common.models import Submission


@admin.register(Submission)
class SubmissionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "received_at"]
    fields = ["received_at"]
