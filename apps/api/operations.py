"""One thing that a key can ask for, whether it comes over HTTP or MCP."""

import hashlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import to_json

from apps.accounts.models import ApiKey
from apps.api import access, idempotency
from apps.api.idempotency import Answer
from apps.golems.lookups.paging import Id
from apps.golems.lookups.shapes import Shape

GolemId = Annotated[Id, Field(description="The Golem's number.")]
ABOUT_IDEMPOTENCY = (
    "Any text that is new for each deed, such as a UUID. A repeat gets the first answer, and"
    " nothing is done twice."
)
LONGEST_IDEMPOTENCY_KEY = 255
Function = Callable[..., Shape]


@dataclass(frozen=True)
class Operation:
    """`function` takes a key and then the arguments. Its name and docstring are published."""

    function: Function
    statuses: Mapping[int, Any]  # the shape that each status of success has
    writes: bool
    is_slow: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    def perform(
        self,
        key: ApiKey,
        arguments: Mapping[str, Any],
        dump: Callable[[Shape], dict[str, Any]],
        idempotency_key: str | None = None,
    ) -> Answer:
        def act() -> Answer:
            shape = self.function(key, **arguments)
            status = next(code for code, kind in self.statuses.items() if isinstance(shape, kind))
            return Answer(status=status, body=dump(shape))

        if self.writes:
            access.check_may_write(key)
        if not (self.writes and idempotency_key):
            return act()
        request = hashlib.sha256(to_json([self.name, dump.__name__, arguments])).hexdigest()
        return idempotency.once(key.user_id, idempotency_key, request, act, is_slow=self.is_slow)


def of_own_golem(lookup: Function) -> Function:
    """A lookup, which takes a Golem, as a function of a key and that Golem's number."""

    @wraps(lookup)
    def function(key: ApiKey, golem_id: int, **arguments: Any) -> Shape:
        return lookup(access.own(key, golem_id), **arguments)

    signature, kind = inspect.signature(lookup), inspect.Parameter.POSITIONAL_OR_KEYWORD
    _, *rest = signature.parameters.values()
    first = [
        inspect.Parameter("key", kind),
        inspect.Parameter("golem_id", kind, annotation=GolemId),
    ]
    function.__signature__ = signature.replace(parameters=[*first, *rest])  # type: ignore[attr-defined]
    return function
