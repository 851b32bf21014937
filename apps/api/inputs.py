"""What request bodies are made of."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from apps.golems.mind.protocol.terms import DOLLAR


class Input(BaseModel):
    """An unknown field is refused, so that a misspelt one is not silently lost."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


def example(**fields: Any) -> ConfigDict:
    """For an `Input`'s `model_config`. The reference page shows it, and a test sends it."""
    return ConfigDict(json_schema_extra={"examples": [fields]})


def _check_is_one_line(text: str) -> str:
    if any(character < " " for character in text):
        raise ValueError("It must be one line, with no control characters")
    return text


ONE_LINE = AfterValidator(_check_is_one_line)
# A number is taken too, but only a string is sure to arrive exactly.
Cents = Annotated[
    Decimal,
    Field(decimal_places=2, max_digits=12),
    AfterValidator(lambda dollars: dollars.quantize(Decimal("0.01"))),
    WithJsonSchema({"type": "string", "format": "decimal", "pattern": r"^\d{1,9}(\.\d{1,2})?$"}),
]


def in_micro(dollars: Decimal) -> int:
    return int(dollars * DOLLAR)
