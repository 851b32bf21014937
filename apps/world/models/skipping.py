from django.conf import settings
from django.db import models

from apps.golems.models import Golem


class Skip(models.Model):
    """An operator's wish to live at full speed until something happens."""

    class Goal(models.TextChoices):
        DREAM = "dream", "dream"
        RATING = "rating", "rating"
        BID = "bid", "bid"
        SELF_BID = "self_bid", "bid on its own work"
        BURN_PROPOSAL = "burn_proposal", "burn proposal"
        DEATH = "death", "death"

    class Outcome(models.TextChoices):
        FOUND = "found"
        STOPPED = "stopped"
        DIED = "died", "Nobody is left who could"
        GAVE_UP = "gave_up", "It did not come in time"

    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="skips")
    goal = models.CharField(max_length=16, choices=Goal)
    golem = models.ForeignKey(
        Golem, models.CASCADE, null=True, related_name="+", help_text="Empty for any Golem."
    )
    began_at = models.BigIntegerField(help_text="World time, in Unix seconds.")
    read_through = models.BigIntegerField(help_text="The id of the last event looked at.")
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    found = models.ForeignKey("events.GolemEvent", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["outcome"], condition=models.Q(outcome=""), name="one_skip_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Skip to the next {self.get_goal_display()}"
