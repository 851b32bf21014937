from django.db import models

from apps.golems.models.golem import Golem
from apps.golems.spectre.look import MARK_KINDS


class Mark(models.Model):
    """Something on a Spectre for good, and the event that put it there."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="marks", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts from 1, per Golem.")
    key = models.CharField(max_length=80, help_text="Each is earned once in a life.")
    kind = models.CharField(max_length=16, choices=[(kind, kind) for kind in MARK_KINDS])
    pattern = models.PositiveIntegerField(help_text="Seeds its shape.")
    reason = models.CharField(max_length=120)
    secret = models.BooleanField(default=False, help_text="Only its owner may read the reason.")
    sequence = models.BigIntegerField(help_text="Of its event, in the Golem's log.")
    tick = models.BigIntegerField()
    at = models.BigIntegerField(help_text="World time, in Unix seconds.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["golem", "key"], name="one_mark_per_key"),
            models.UniqueConstraint(fields=["golem", "number"], name="one_mark_per_number"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} of Golem {self.golem_id}"
