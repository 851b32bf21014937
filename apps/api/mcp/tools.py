"""The operations that an assistant may call, as MCP tools."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from mcp import types
from pydantic import BaseModel, Field, ValidationError, create_model

from apps.accounts.models import ApiKey
from apps.api.inputs import Input
from apps.api.operations import ABOUT_IDEMPOTENCY, LONGEST_IDEMPOTENCY_KEY, Operation, of_own_golem
from apps.api.resources import backtests, care, golems, hatching, rules, talk, tokens, world
from apps.common.errors import Invalid
from apps.golems import lookups
from apps.golems.lookups.shapes import Shape
from apps.golems.lookups.tools import explained
from apps.market import rest

# Whatever is public or cannot be undone (pressing, retiring, deciding) is left to a person.
_OPERATIONS = (
    world.get_world,
    golems.list_golems,
    golems.get_golem,
    golems.list_world_golems,
    *(
        Operation(of_own_golem(tool.function), {200: Shape}, writes=False)
        for tool in lookups.TOOLS.values()
        if tool.name != "get_state"  # `get_golem` holds it
    ),
    tokens.list_tokens,
    hatching.hatch_golem,
    hatching.get_egg,
    care.feed_golem,
    care.steer_golem,
    care.pause_golem,
    talk.talk_to_golem,
    rules.get_vocabulary,
    rules.check_rule,
    rules.list_rules,
    rules.save_rule,
    backtests.start_backtest,
    backtests.get_backtest,
    rules.teach_rule,
    rules.take_back_rule,
)


class Tool:
    """Its arguments are the operation's own, and the fields of its body."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation
        self._parameters = {each.name: each for each in operation.parameters}

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        fields: dict[str, Any] = {
            name: (each.annotation, ... if each.default is each.empty else each.default)
            for name, each in self._parameters.items()
        }
        body, _ = fields.pop("body", (Input, None))
        if self.operation.writes:
            about = Field("", max_length=LONGEST_IDEMPOTENCY_KEY, description=ABOUT_IDEMPOTENCY)
            fields["idempotency_key"] = (str, about)
        return create_model(self.operation.name, __base__=body, **fields)

    @cached_property
    def declaration(self) -> types.Tool:
        schema = self._arguments.model_json_schema()
        schema.pop("examples", None)  # the body's, which lacks the other arguments
        writes = self.operation.writes
        return types.Tool(
            name=self.operation.name,
            description=self.operation.description,
            input_schema=schema,
            annotations=types.ToolAnnotations(
                read_only_hint=not writes,
                destructive_hint=self.operation is rules.take_back_rule,
                open_world_hint=False,
            ),
        )

    def call(self, key: ApiKey, given: Mapping[str, Any]) -> types.CallToolResult:
        try:
            checked = self._arguments.model_validate(given)
        except ValidationError as invalid:
            raise Invalid(explained(invalid)) from None
        # Its class extends the body's, so it can stand for the body.
        values: dict[str, Any] = dict(checked) | {"body": checked}
        arguments = {name: values[name] for name in self._parameters}
        once = values.get("idempotency_key")
        answer = self.operation.perform(key, arguments, Shape.for_a_model, once)
        if self.operation.writes:
            rest.keep_awake()  # on stdio, no middleware does
        return result(answer.body)


def result(body: dict[str, Any], *, is_error: bool = False) -> types.CallToolResult:
    text = types.TextContent(type="text", text=json.dumps(body, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=body, is_error=is_error)


TOOLS = {operation.name: Tool(operation) for operation in _OPERATIONS}
