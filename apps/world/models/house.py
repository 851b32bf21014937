from django.conf import settings
from django.db import models

from apps.golems.models import Golem
from apps.golems.models.golem import LONGEST_NAME


class House(models.Model):
    """How many Residents to keep, and the state of the prologue. There is one row."""

    residents = models.PositiveSmallIntegerField(
        default=0, help_text="How many house Golems to keep alive, before any owner comes."
    )
    swept_at = models.DateTimeField(null=True, help_text="When a worker last tended the world.")
    prologue_ends_at = models.BigIntegerField(
        null=True, help_text="World time, in Unix seconds. Empty once it is over."
    )

    class Meta:
        verbose_name_plural = "house"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_house")]

    def __str__(self) -> str:
        return f"The house, with {self.residents} Residents"


class Egg(models.Model):
    """A Golem that was hatched during the prologue, and is born when it ends."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="eggs")
    name = models.CharField(max_length=LONGEST_NAME)
    config = models.JSONField()
    shares_dreams = models.BooleanField(default=False)
    golem = models.OneToOneField(Golem, models.CASCADE, null=True, related_name="+")
    trouble = models.TextField(blank=True, help_text="Why it could not be born.")

    def __str__(self) -> str:
        return self.name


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
