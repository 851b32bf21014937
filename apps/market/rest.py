"""A world that keeps real time because nobody is there looks for work less often."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from apps.market.models import WorldClock

AFTER_A_REQUEST = timedelta(seconds=30)
_MAY_WRITE = "bardo.may_write"


def is_resting() -> bool:
    return _awake_for_less_than(timedelta(0)).exists()


def keep_awake(span: timedelta = AFTER_A_REQUEST) -> None:
    """For at least half of `span`, so that most calls only read."""
    drowsy = _awake_for_less_than(span / 2)
    if drowsy.exists():
        drowsy.update(awake_until=timezone.now() + span)


class Middleware(MiddlewareMixin):
    """A request that changed something may have left work for a sweep."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: Any) -> None:
        # Not reached by a repeated form, which runs no view.
        request.META[_MAY_WRITE] = request.method not in ("GET", "HEAD", "OPTIONS")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.META.get(_MAY_WRITE) and response.status_code < HTTPStatus.BAD_REQUEST:
            with suppress(OperationalError):  # the work is still found, a few seconds later
                keep_awake()
        return response


def _awake_for_less_than(span: timedelta) -> QuerySet[WorldClock]:
    unhurried = WorldClock.objects.exclude(auto="").filter(speed=1)
    return unhurried.exclude(awake_until__gt=timezone.now() + span)
