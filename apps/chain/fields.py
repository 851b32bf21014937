from typing import Any, TypeVar

from django.db import models

DIGITS = len(str(2**256))

Set = TypeVar("Set", contravariant=True)
Get = TypeVar("Get", covariant=True)


class WeiField(models.Field[Set, Get]):
    """Any amount that the chain can hold, as an `int`.

    SQLite keeps no number over 2**63 exactly, and that is under 10 ETH. So this is text, padded
    to sort and compare as a number does. SQL cannot add it up: do that in Python.
    """

    # From these django-stubs works out each column's type, with None if it may be null.
    _pyi_private_set_type: int
    _pyi_private_get_type: int

    def db_type(self, connection: Any) -> str:
        return f"varchar({DIGITS})"

    def from_db_value(self, value: str | None, *context: Any) -> int | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> int | None:
        return None if value is None else int(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else f"{int(value):0{DIGITS}d}"
