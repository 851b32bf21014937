from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.engagement.models import PriceAlert


@admin.register(PriceAlert)
class PriceAlertAdmin(ReadOnlyAdmin):
    list_display = ["user", "direction", "price", "met_price"]
    search_fields = ["user__username"]
