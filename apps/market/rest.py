"""A world that keeps real time because nobody is there looks for work less often."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from apps.market.models import WorldClock

AFTER_A_REQUEST = timedelta(seconds=30)


def is_resting() -> bool:
    return _awake_for_less_than(timedelta(0)).exists()


def keep_awake(span: timedelta = AFTER_A_REQUEST) -> None:
    """For at least half of `span`, so that most calls only read."""
    drowsy = _awake_for_less_than(span / 2)
    if drowsy.exists():
        drowsy.update(awake_until=timezone.now() + span)


class Middleware(MiddlewareMixin):
    """A request that may change something may leave work for a sweep."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: Any) -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            with suppress(OperationalError):  # the work is still found, a few seconds later
                keep_awake()


def _awake_for_less_than(span: timedelta) -> QuerySet[WorldClock]:
    unhurried = WorldClock.objects.exclude(auto="").filter(speed=1)
    return unhurried.exclude(awake_until__gt=timezone.now() + span)
