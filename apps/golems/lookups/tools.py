"""A function as a tool that a language model can call."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from apps.common.errors import Invalid
from apps.golems.lookups.shapes import Shape

_FAULTS_TOLD = 3


class Tool:
    """Its name, docstring and annotations are the declaration.

    The function's first parameter is its subject, which the caller supplies and no model chooses.
    """

    def __init__(self, function: Callable[..., Shape]) -> None:
        self.function, self.name = function, function.__name__
        self.description = " ".join((function.__doc__ or "").split())
        _, *self.parameters = inspect.signature(function).parameters.values()

    @cached_property
    def arguments(self) -> type[BaseModel]:
        """`arguments.model_json_schema()` is what a model is told."""
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in self.parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)

    def run(self, subject: object, given: Mapping[str, Any]) -> Shape:
        """A `Refusal` says what is wrong with the arguments, or that nothing was found."""
        try:
            arguments = self.arguments.model_validate(given)
        except ValidationError as invalid:
            raise Invalid(explained(invalid)) from None
        return self.function(subject, **dict(arguments))


def explained(invalid: ValidationError) -> str:
    return " ".join(
        f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}"
        for each in invalid.errors()[:_FAULTS_TOLD]
    )
