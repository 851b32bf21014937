from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest

from apps.common import operator_log
from apps.common.errors import Refusal

Row = TypeVar("Row", bound=Model)


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """For records of what happened: staff may look, and nobody may rewrite them."""

    # Counting a table of millions of ticks twice per page is the slowest thing the admin does.
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_mend_permission(self, request: HttpRequest) -> bool:
        """For its actions, which go through the portal's own functions."""
        return super().has_change_permission(request)


def act_on(
    request: HttpRequest, rows: Iterable[Row], act: Callable[[Row], object], deed: str
) -> list[Row]:
    """Act on each row, log it, and say how it went. `act` gives False if it did nothing."""
    done = []
    for row in rows:
        try:
            with transaction.atomic():
                if act(row) is not False:
                    operator_log.record(request, deed, row)
                    done.append(row)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if done:
        messages.success(request, f"{deed.rstrip('.')}: {len(done)}.")
    else:
        messages.warning(request, "Nothing changed: that applies to none of those you chose.")
    return done
