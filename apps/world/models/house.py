from django.db import models


class House(models.Model):
    """The portal's own part in its world. There is one row."""

    residents = models.PositiveSmallIntegerField(
        default=0, help_text="How many house Golems to keep alive."
    )
    swept_at = models.DateTimeField(null=True, help_text="When a worker last tended the world.")

    class Meta:
        verbose_name_plural = "house"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_house")]

    def __str__(self) -> str:
        return f"The house, with {self.residents} Residents"
