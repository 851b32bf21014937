from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from apps.accounts.models import Gate, LinkedWallet, User
from apps.common.admin import ReadOnlyAdmin

admin.site.register(User, UserAdmin)
admin.site.register(Gate, ReadOnlyAdmin)


@admin.register(LinkedWallet)
class LinkedWalletAdmin(ReadOnlyAdmin):
    list_display = ["address", "user", "linked_at"]
    search_fields = ["address", "user__username"]
