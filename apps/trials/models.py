from functools import cached_property

from django.conf import settings
from django.db import models

from apps.golems.mind import Config, Vitals
from apps.golems.mind.protocol.terms import DAY


class Trial(models.Model):
    """Settings lived on past prices, by a Golem that never joins the world."""

    class Prices(models.TextChoices):
        WORLD = "world", "This world's own past"
        RECORDED = "recorded", "The recorded market"

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trials")
    number = models.PositiveIntegerField(help_text="Counts from 1, per owner.")
    settings = models.JSONField()
    prices = models.CharField(max_length=8, choices=Prices)
    starts_at = models.BigIntegerField(help_text="Unix seconds.")
    days = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.RUNNING, db_index=True)
    lived_until = models.BigIntegerField()
    advanced_at = models.DateTimeField(auto_now_add=True, help_text="Real time. Trials take turns.")
    outcome = models.JSONField(null=True, help_text="Its vitals, as far as it has lived.")
    curve = models.JSONField(default=list, help_text="Hourly: time, return, hold, vitality.")
    # What the next slice starts from. Emptied at the end.
    state = models.BinaryField(default=b"")
    entries = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "number"], name="one_trial_per_number")
        ]

    def __str__(self) -> str:
        return f"Run {self.number}"

    @property
    def ends_at(self) -> int:
        return self.starts_at + self.days * DAY

    @property
    def progress(self) -> float:
        return (self.lived_until - self.starts_at) / (self.days * DAY)

    @cached_property
    def config(self) -> Config:
        return Config.model_validate(self.settings)

    @cached_property
    def vitals(self) -> Vitals | None:
        return Vitals.model_validate(self.outcome) if self.outcome else None
