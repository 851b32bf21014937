from datetime import UTC, datetime
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models.expressions import Combinable

from apps.events.schema import PAYLOAD_TYPES, Payload, minor_types


class Stream(models.Model):
    """The head of one Golem's log."""

    golem_id = models.BigIntegerField(primary_key=True)
    last_sequence = models.BigIntegerField(default=0)
    thinned_through = models.BigIntegerField(
        default=0, help_text="Routine events up to this sequence number are gone."
    )

    def __str__(self) -> str:
        return f"Golem {self.golem_id}, {self.last_sequence} events"


class GolemEventQuerySet(models.QuerySet["GolemEvent"]):
    """Every reader keeps its own cursor, and reads from it with `after` or `after_id`."""

    def after(
        self, golem_id: int | Combinable, sequence: int | Combinable, *, through: int | None = None
    ) -> Self:
        """One Golem's events past a sequence number, in order."""
        events = self.filter(golem_id=golem_id, sequence__gt=sequence).order_by("sequence")
        return events if through is None else events.filter(sequence__lte=through)

    def after_id(self, event_id: int, *, through: int | None = None) -> Self:
        """All Golems' events past an id, in order.

        PostgreSQL commits ids in any order. To miss none, take `through` from `settled_id`.
        """
        events = self.filter(pk__gt=event_id).order_by("pk")
        return events if through is None else events.filter(pk__lte=through)

    def of(self, *kinds: type[Payload]) -> Self:
        """Events of these classes, or of their subclasses."""
        return self.filter(
            type__in=[name for name, kind in PAYLOAD_TYPES.items() if issubclass(kind, kinds)]
        )

    def notable(self) -> Self:
        """Neither routine nor minor."""
        return self.filter(routine=False).exclude(type__in=minor_types())

    def newest_id(self) -> int:
        return int(self.aggregate(newest=models.Max("pk", default=0))["newest"])

    def seen_by(self, *, owner: bool) -> "GolemEventQuerySet":
        if owner:
            return self
        return self.filter(
            type__in=[name for name, kind in PAYLOAD_TYPES.items() if kind.public is not None]
        )


class GolemEvent(models.Model):
    """One thing that happened to one Golem. Pages and sockets read it from here."""

    golem_id = models.BigIntegerField()
    sequence = models.BigIntegerField()
    tick = models.BigIntegerField()
    at = models.BigIntegerField(help_text="World time, in Unix seconds.")
    type = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()
    routine = models.BooleanField()
    data = models.JSONField()

    objects = GolemEventQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["golem_id", "sequence"], name="one_event_per_sequence")
        ]
        indexes = [
            models.Index(
                fields=["golem_id", "sequence"],
                condition=models.Q(routine=False),
                name="notable_events",
            )
        ]

    def __str__(self) -> str:
        return f"{self.type} #{self.sequence} of Golem {self.golem_id}"

    @cached_property
    def payload(self) -> Payload:
        """In today's shape. `data` stays in the shape of the row's own `version`."""
        kind = PAYLOAD_TYPES[self.type]
        return kind.model_validate(kind.upgrades.apply(self.data, self.version))

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)
