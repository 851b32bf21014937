from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.world import models


@admin.register(models.House)
class HouseAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "swept_at"]


@admin.register(models.Clade)
class CladeAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "meets_at"]


@admin.register(models.Member)
class MemberAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "read_through", "settles_at"]


@admin.register(models.Loan)
class LoanAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "channel", "result"]
    list_filter = ["channel", "result"]


@admin.register(models.LetheEntry)
class LetheEntryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "validations", "contradictions", "quality"]


admin.site.register(
    [
        models.Commons,
        models.Credit,
        models.Deposit,
        models.Egg,
        models.LibraryEntry,
        models.Offering,
        models.Placing,
        models.Presence,
        models.Skip,
        models.Stain,
    ],
    ReadOnlyAdmin,
)
