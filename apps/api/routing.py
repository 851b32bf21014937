"""Giving operations their addresses, in django-ninja."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router
from ninja.params.models import Header
from ninja.security import HttpBearer

from apps.accounts import api_keys
from apps.accounts.models import ApiKey
from apps.api import access, problems
from apps.api.operations import ABOUT_IDEMPOTENCY, LONGEST_IDEMPOTENCY_KEY, Function, Operation
from apps.golems.lookups.shapes import Shape

_KEYWORD = inspect.Parameter.KEYWORD_ONLY


class BearerKey(HttpBearer):
    def __init__(self, *, writes: bool = False) -> None:
        super().__init__()
        self.writes = writes

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey:
        key = api_keys.admit(token)
        if self.writes:
            access.check_may_write(key)  # before its body is looked at
        return key


class Resource:
    """A group of operations. Any key may use `reads`, and only a care key `writes`."""

    def __init__(self, name: str, about: str) -> None:
        self.name, self.about, self.router = name, about, Router(tags=[name])

    def reads(self, path: str, *, method: str = "GET") -> Callable[[Function], Operation]:
        def declare(function: Function) -> Operation:
            return self._add(method, path, Operation(function, {200: _result(function)}, False))

        return declare

    def writes(
        self,
        path: str,
        *,
        method: str = "POST",
        statuses: dict[int, type[Shape]] | None = None,
        is_slow: bool = False,
    ) -> Callable[[Function], Operation]:
        def declare(function: Function) -> Operation:
            shapes = statuses or {200: _result(function)}
            return self._add(method, path, Operation(function, shapes, True, is_slow))

        return declare

    def _add(self, method: str, path: str, operation: Operation) -> Operation:
        scope = ApiKey.Scope.CARE if operation.writes else ApiKey.Scope.READ
        self.router.add_api_operation(
            path,
            [method],
            _view(operation),
            auth=BearerKey(writes=operation.writes),
            response=dict(operation.statuses),
            operation_id=operation.name,
            url_name=operation.name,
            summary=operation.name.replace("_", " ").capitalize().replace("golem", "Golem"),
            description=operation.description,
            openapi_extra={"responses": problems.declared(), "x-scope": scope.value},
        )
        return operation


def _result(function: Function) -> Any:
    return inspect.signature(function).return_annotation


def _view(operation: Operation) -> Callable[..., HttpResponse]:
    def view(request: HttpRequest, idempotency_key: str = "", **arguments: Any) -> HttpResponse:
        key: ApiKey = request.auth  # type: ignore[attr-defined]
        answer = operation.perform(key, arguments, Shape.for_a_program, idempotency_key)
        headers = {"Idempotent-Replayed": "true"} if answer.is_replay else {}
        return JsonResponse(answer.body, status=answer.status, headers=headers)

    # ninja reads from the signature what to validate and to publish.
    parameters = [each.replace(kind=_KEYWORD) for each in operation.parameters]
    if operation.writes:
        header = Header(
            "",
            alias="Idempotency-Key",
            max_length=LONGEST_IDEMPOTENCY_KEY,
            description=ABOUT_IDEMPOTENCY,
        )
        parameters.append(
            inspect.Parameter("idempotency_key", _KEYWORD, annotation=Annotated[str, header])
        )
    view.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return view
