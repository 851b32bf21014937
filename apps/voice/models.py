from django.db import models

from apps.golems.models import Golem, InboxLetter

LONGEST_SAYING = 500
LONGEST_VOICE_NAME = 60


class Exchange(models.Model):
    """One thing that an owner said to a Golem, and its reply. The mind never reads these."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="exchanges")
    at = models.BigIntegerField(help_text="World time, in Unix seconds.")
    said = models.CharField(max_length=LONGEST_SAYING)
    reply = models.TextField()
    emotion = models.CharField(max_length=16, blank=True, help_text="Empty for a command.")
    sources = models.JSONField(default=list, help_text="What it cites: label, page and number.")
    offer = models.CharField(
        max_length=LONGEST_SAYING, blank=True, help_text="What it suggests saying next."
    )
    offer_closed = models.BooleanField(
        default=False, help_text="Whether its command was taken, declined or replaced."
    )
    voice = models.CharField(
        max_length=LONGEST_VOICE_NAME, blank=True, help_text="The model that spoke, if one did."
    )
    trouble = models.CharField(
        max_length=200, blank=True, help_text="Why the model did not speak, if it was asked to."
    )
    cost = models.PositiveBigIntegerField(default=0, help_text="Of the model, in micro-USD.")
    letter = models.ForeignKey(
        InboxLetter, models.SET_NULL, null=True, related_name="+", help_text="What a command sent."
    )
    refused = models.BooleanField(default=False, help_text="Of a command.")
    thread = models.JSONField(null=True, help_text="What a follow-up such as “why?” goes on from.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Exchange {self.pk} with Golem {self.golem_id}"


class Memory(models.Model):
    """Something that an owner told a Golem. The mind never reads these, so none becomes public."""

    class Kind(models.TextChoices):
        NAME = "name", "Your name"
        FACT = "fact", "You told it"
        TROUBLE = "trouble", "What troubled you"
        FORECAST = "forecast", "Your forecast"
        ADVICE = "advice", "Your advice"

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="memories")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.CharField(max_length=LONGEST_SAYING, help_text="In the owner's words.")
    at = models.BigIntegerField(help_text="World time, in Unix seconds.")
    call = models.JSONField(null=True, help_text="What a forecast or advice claims of the price.")
    brought_up = models.BooleanField(default=False, help_text="It comes back to each only once.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "memories"

    def __str__(self) -> str:
        return f"Memory {self.pk} of Golem {self.golem_id}"


class Telling(models.Model):
    """A dream or last words as a model put them. The mind's own record stays as it was."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="tellings", db_index=False)
    subject = models.CharField(max_length=16)
    number = models.PositiveIntegerField(help_text="Of the dream, or 1 for last words.")
    text = models.TextField()
    voice = models.CharField(max_length=LONGEST_VOICE_NAME)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["golem", "subject", "number"], name="one_telling_per_subject"
            )
        ]

    def __str__(self) -> str:
        return f"{self.subject} {self.number} of Golem {self.golem_id}, by {self.voice}"


class Speaker(models.Model):
    """The model that a Golem has been told it may ask. Without a row, it asks nothing."""

    golem = models.OneToOneField(Golem, models.CASCADE, primary_key=True)
    voice = models.CharField(max_length=LONGEST_VOICE_NAME)

    def __str__(self) -> str:
        return f"{self.voice}, for Golem {self.golem_id}"


class Spending(models.Model):
    """What the model has cost for a Golem, on the last real day that it was called."""

    golem = models.OneToOneField(Golem, models.CASCADE, primary_key=True)
    day = models.DateField(help_text="In UTC.")
    amount = models.BigIntegerField(default=0, help_text="Micro-USD, with calls under way.")

    def __str__(self) -> str:
        return f"Spending of Golem {self.golem_id} on {self.day}"
