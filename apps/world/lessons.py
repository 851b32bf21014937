"""A Library entry apart from the Golem that wrote it: what a sale or an export hands on."""

from typing import Any, Literal

from pydantic import Field, field_serializer

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.taught import key_of
from apps.golems.mind.protocol.terms import Claim, Method, Shape

WRITTEN = "rule:"  # begins the subject of a written rule


def subject_of(claim: Claim | None, method: Method | None, rule: Rule | None = None) -> str:
    """The same for whoever holds the same claim, strategy or written rule."""
    if rule:
        return WRITTEN + key_of(rule)
    if claim is None:
        return str(method)
    return (
        f"{'+'.join(claim.cues)}:{claim.effect}:{claim.hours}{':forecast' * claim.beyond_forecast}"
    )


class Lesson(Shape):
    type: Literal["insight", "heuristic", "warning", "causal_link"]
    title: str
    text: str
    claim: Claim | None  # for a heuristic, that of the insight which it acts on
    method: Method | None
    rule: Rule | None = None
    confidence: float = Field(ge=0, le=1)

    @property
    def subject(self) -> str:
        return subject_of(self.claim, self.method, self.rule)

    @field_serializer("claim")
    def _name_its_parts(self, claim: Claim | None) -> dict[str, Any] | None:
        if claim is None:
            return None
        return {k: v for k, v in claim._asdict().items() if k != "beyond_forecast" or v}
