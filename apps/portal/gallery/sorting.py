"""Putting a hundred thousand tokens in order without opening each one.

Only ids are counted, sorted and skipped, and those come from narrow indexes.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from apps.nfts.models import Standing, Token, TokenQuerySet


class Order(NamedTuple):
    label: str
    field: str = ""  # of the token's standing, unless it is the rating
    descending: bool = False


ORDERS = {
    "": Order("Newest"),
    "rating": Order("Best rated", "rating", descending=True),
    "ending": Order("Ending soonest", "ends_at"),
    "cheap": Order("Cheapest", "asking_wei"),
    "dear": Order("Dearest", "asking_wei", descending=True),
}


class SortedTokenIds:
    """Token ids for a paginator: those that have the order's value, then the rest, newest first."""

    def __init__(self, tokens: TokenQuerySet, order: Order) -> None:
        # The narrow indexes begin with the state.
        self._tokens = tokens = tokens.filter(state=Token.State.MINTED)
        valued: QuerySet[Any] = tokens.none()
        if order.field == "rating":
            valued = tokens.filter(rating__isnull=False)
            rest = tokens.filter(rating=None)
        elif order.field:
            standings = Standing.objects.filter(**{f"{order.field}__isnull": False})
            # As a range of one: given an id, SQLite would open the row and pass over the index.
            its_token = tokens.filter(pk__gte=OuterRef("pk"), pk__lte=OuterRef("pk"))
            valued = standings.filter(Exists(its_token))
            rest = tokens.exclude(pk__in=standings.values("pk"))
        else:
            rest = tokens
        key = f"{'-' if order.descending else ''}{order.field or 'pk'}"
        self._valued = valued.order_by(key, "-pk").values_list("pk", flat=True)
        self._rest = rest.order_by("-pk").values_list("pk", flat=True)

    @cached_property
    def _length(self) -> int:
        return self._tokens.count()

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice) -> Sequence[int]:
        found = list(self._valued[span])
        if len(found) == span.stop - span.start:
            return found
        passed = span.start + len(found) if found else self._valued.count()
        return found + list(self._rest[max(0, span.start - passed) : span.stop - passed])
