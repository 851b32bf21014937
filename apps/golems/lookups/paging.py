"""Lists, a page at a time. A cursor is an id, so a page stays put while its list grows."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from pydantic import Field

from apps.golems.lookups.shapes import Shape
from apps.golems.models import Record

USUAL = 20
LARGEST_ID = 2**53 - 1  # that JavaScript reads exactly

Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Cursor = Annotated[
    int | None, Field(ge=0, le=LARGEST_ID, description="The `next_cursor` of the page before.")
]
PageSize = Annotated[int, Field(ge=1, le=200, description="The most items to give.")]
Rows = TypeVar("Rows", bound=QuerySet[Any])
Item = TypeVar("Item", bound=Shape)


class Page(Shape, Generic[Item]):
    items: list[Item]
    has_more: bool
    next_cursor: int | None = Field(description="Give it as `cursor` to go on.")

    @classmethod
    def first(
        cls,
        limit: int,
        items: Iterable[Item],
        cursor_of: Callable[[Item], int] = lambda item: item.id,  # type: ignore[attr-defined]
    ) -> Self:
        """Of `items`, of which it reads at most one more than the limit."""
        found = list(islice(items, limit + 1))
        has_more = len(found) > limit
        last = cursor_of(found[limit - 1]) if has_more else None
        return cls(items=found[:limit], has_more=has_more, next_cursor=last)


def older(rows: QuerySet[Record], cursor: int | None) -> QuerySet[Record]:
    return rows if cursor is None else rows.filter(number__lt=cursor)


def newest_first(rows: Rows, cursor: int | None) -> Rows:
    """As `older`, for a table whose ids are its cursors."""
    return (rows if cursor is None else rows.filter(pk__lt=cursor)).order_by("-pk")
