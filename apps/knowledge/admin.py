from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.knowledge.models import Listing, Payment


@admin.register(Listing)
class ListingAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "seller", "price", "note", "state"]
    list_filter = ["state"]
    list_select_related = ["seller"]
    search_fields = ["note", "seller__username"]
    exclude = ["entry"]


@admin.register(Payment)
class PaymentAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "payer", "amount", "state", "trouble", "created_at"]
    list_filter = ["state"]
    search_fields = ["=payer", "=hash"]
    exclude = ["signed", "lesson", "entry"]
