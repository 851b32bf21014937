"""The base of every GolemEvent payload. Plain Python, so that the mind can import it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from apps.common.upgrades import Upgrades

ENVELOPE_FIELDS = frozenset(
    {"type", "version", "timestamp", "golem_id", "sequence", "tick", "sentence"}
)

PAYLOAD_TYPES: dict[str, type["Payload"]] = {}


class Payload(BaseModel):
    """What happened. Subclasses name their `type`, and are registered under it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    type: ClassVar[str]
    # A field that changes meaning or goes away needs a step, under `@Kind.upgrades.step(to=N)`.
    # A new field with a default needs none.
    upgrades: ClassVar[Upgrades]
    # The fields that strangers see. None keeps the whole event for the owner.
    public: ClassVar[frozenset[str] | None] = None
    # Further fields that strangers see, each under the choice by which its owner shares it.
    opt_in: ClassVar[Mapping[str, str]] = {}
    # Fields that name someone else's Golem in confidence. They reach no browser, even the owner's.
    sealed: ClassVar[frozenset[str]] = frozenset()
    # Routine events are thinned with age; all others stay for good.
    routine: ClassVar[bool] = False

    def sentence(self) -> str:
        """What happened, in plain English. A public event's sentence uses public fields alone."""
        raise NotImplementedError

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "type" not in vars(cls):
            return
        if clashes := ENVELOPE_FIELDS & cls.model_fields.keys():
            raise TypeError(f"{cls.type} reuses the envelope's {sorted(clashes)}")
        if unknown := {*(cls.public or ()), *cls.opt_in, *cls.sealed} - cls.model_fields.keys():
            raise TypeError(f"{cls.type} names {sorted(unknown)}, which it lacks")
        if PAYLOAD_TYPES.setdefault(cls.type, cls) is not cls:
            raise TypeError(f"two events are named {cls.type}")
        cls.upgrades = Upgrades(f"An event of type {cls.type}")
