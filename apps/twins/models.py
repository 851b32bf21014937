from django.db import models

from apps.golems.models import Golem


class Twin(models.Model):
    """An heir's life lived again without its inheritance, on paper and outside the world."""

    class Status(models.TextChoices):
        LIVING = "living"
        FINISHED = "finished", "Lived as long as the heir"
        DIED_FIRST = "died_first"
        STOPPED = "stopped", "Stopped by a fault, or by a change of the rules"

    heir = models.OneToOneField(Golem, models.CASCADE, primary_key=True, related_name="twin")
    status = models.CharField(max_length=10, choices=Status, default=Status.LIVING)
    due_at = models.BigIntegerField(
        null=True, default=0, db_index=True, help_text="World time. Empty once it has ended."
    )
    # The two are compared at one of the heir's hourly records.
    hour = models.PositiveIntegerField(default=1, help_text="The number of that record.")
    heir_mistakes = models.BigIntegerField(default=0, help_text="Micro-USD, by that hour.")
    mistakes = models.BigIntegerField(default=0, help_text="Micro-USD, by that hour.")
    # What the next slice starts from. Emptied at the end.
    state = models.BinaryField(default=b"")
    entries = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"The twin of Golem {self.heir_id}"

    @property
    def hours_compared(self) -> int:
        return self.hour - 1  # the first record is of the birth
