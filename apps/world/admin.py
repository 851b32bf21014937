from django.contrib import admin

from apps.common.admin import ReadOnlyAdmin
from apps.world.models import House


@admin.register(House)
class HouseAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "swept_at"]
