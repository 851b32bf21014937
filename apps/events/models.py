from datetime import UTC, datetime
from functools import cached_property

from django.db import models

from apps.events.schema import PAYLOAD_TYPES, Payload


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
    def newest_id(self) -> int:
        return int(self.aggregate(newest=models.Max("pk", default=0))["newest"])

    def seen_by(self, *, owner: bool) -> "GolemEventQuerySet":
        if owner:
            return self
        return self.filter(
            type__in=[name for name, kind in PAYLOAD_TYPES.items() if kind.public is not None]
        )


class GolemEvent(models.Model):
    """One thing that happened to one Golem. The log is the truth; sockets only ring a bell."""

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
