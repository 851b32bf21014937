"""A Golem's dealings with the outside: letters come in, intents go out."""

from django.db import models

from apps.golems.mind.protocol.letters import LETTER, Letter
from apps.golems.models.golem import Golem


class InboxLetter(models.Model):
    """Kept after it is read, so that the life can be replayed."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="inbox")
    kind = models.CharField(max_length=24)
    data = models.JSONField()
    read_at = models.BigIntegerField(null=True, help_text="World time of the tick that read it.")
    read_place = models.PositiveIntegerField(
        null=True, help_text="Its place in the order of reading, which ids do not promise."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["golem"], condition=models.Q(read_at=None), name="unread_letters")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for Golem {self.golem_id}"

    @property
    def letter(self) -> Letter:
        return LETTER.validate_python(self.data)


class IntentQuerySet(models.QuerySet["Intent"]):
    def awaited(self) -> "IntentQuerySet":
        """All that a step must see finished. A language model is never awaited."""
        return self.filter(status=Intent.Status.PENDING).exclude(kind="ask")


class Intent(models.Model):
    """Slow outside work that a tick asked for. A later app does it, then calls `settle`."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="intents")
    kind = models.CharField(max_length=24)
    key = models.CharField(max_length=96, help_text="Unique within the life.")
    payload = models.JSONField()
    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = IntentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["golem", "key"], name="one_intent_per_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key} of Golem {self.golem_id}"
