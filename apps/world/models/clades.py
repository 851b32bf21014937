"""Who belongs with whom, and what has passed between them. Times are world time."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from apps.golems.models import Golem


class Commons(models.Model):
    """How far the sharing of knowledge has run. Its one row is the lock for all such work."""

    looked_at = models.BigIntegerField(default=0, help_text="When Solaris's lights were last set.")
    ranked_at = models.BigIntegerField(default=0, help_text="The Friday of the leaderboards.")

    class Meta:
        verbose_name_plural = "commons"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_commons")]

    def __str__(self) -> str:
        return "The commons"


class Clade(models.Model):
    """One owner's Golems, or a few lines of Residents."""

    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="clade"
    )
    meets_at = models.BigIntegerField(null=True, db_index=True, help_text="Empty while none lives.")

    _MOODS = ("Ashen", "Quiet", "Salt", "Low", "Amber", "Hollow", "Late", "Pale", "Winter")
    _THINGS = (
        "Choir",
        "Reach",
        "Shoal",
        "Vigil",
        "Wake",
        "Lantern",
        "Sound",
        "Drift",
        "Tide",
        "Ford",
    )

    def __str__(self) -> str:
        """A name that says nothing of its owner."""
        round_, place = divmod(self.pk - 1, len(self._MOODS) * len(self._THINGS))
        name = f"{self._MOODS[place % len(self._MOODS)]} {self._THINGS[place % len(self._THINGS)]}"
        return f"The {name} {round_ + 1}" if round_ else f"The {name}"

    def get_absolute_url(self) -> str:
        return reverse("clades:clade", args=[self.pk])


class Member(models.Model):
    """A Golem's place in the world, and how far the world has read its log."""

    golem = models.OneToOneField(Golem, models.CASCADE, primary_key=True, related_name="member")
    clade = models.ForeignKey(Clade, models.CASCADE, related_name="members")
    read_through = models.BigIntegerField(default=0, help_text="A sequence number of its log.")
    settles_at = models.BigIntegerField(
        null=True,
        default=0,
        db_index=True,
        help_text="The earliest that its death may be dealt with. Empty once it has been.",
    )
    warned_at = models.BigIntegerField(default=0, help_text="Its last news of a stranger's death.")
    measured_at = models.BigIntegerField(default=0, help_text="The Friday it was last scored for.")
    # Its light on Solaris, copied from its vitals so that the database can sum a whole sea.
    vitality = models.FloatField(default=1)
    pleasure = models.FloatField(default=0)
    arousal = models.FloatField(default=0)
    phase = models.CharField(max_length=16, default="thriving")
    dreaming = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Golem {self.golem_id} in clade {self.clade_id}"


class Loan(models.Model):
    """A belief that was sent to a Golem, and what came of it."""

    class Result(models.TextChoices):
        SENT = "sent"  # and not yet read, or known to it already
        UNTRIED = "untried"
        VALIDATED = "validated"
        CONTRADICTED = "contradicted"

    reader = models.ForeignKey(Golem, models.CASCADE, related_name="loans", db_index=False)
    channel = models.CharField(max_length=8)
    source_id = models.BigIntegerField(
        help_text="The sibling's entry, or Lethe's or the Library's."
    )
    author = models.ForeignKey(Golem, models.SET_NULL, null=True, related_name="+")
    type = models.CharField(max_length=16)
    subject = models.CharField(max_length=64)
    title = models.CharField(max_length=120)
    at = models.BigIntegerField()
    result = models.CharField(max_length=12, choices=Result, default=Result.SENT)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reader", "type", "subject"], name="lent_once")
        ]
        indexes = [models.Index(fields=["channel", "source_id"], name="loans_of_a_source")]

    def __str__(self) -> str:
        return f"“{self.title}” for Golem {self.reader_id}"


class Credit(models.Model):
    """One Golem validated or acted on another's entry."""

    author = models.ForeignKey(Golem, models.CASCADE, related_name="credits", db_index=False)
    entry_id = models.PositiveIntegerField()
    reader = models.ForeignKey(Golem, models.CASCADE, related_name="+")
    deed = models.CharField(max_length=24)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["author", "entry_id", "reader", "deed"], name="credited_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.deed} by Golem {self.reader_id}, for Golem {self.author_id}"


class Stain(models.Model):
    """A bloodstain, on the map and on its way to strangers."""

    golem = models.OneToOneField(Golem, models.CASCADE, primary_key=True, related_name="stain")
    at = models.BigIntegerField(db_index=True)
    cause = models.CharField(max_length=16)
    regime = models.CharField(max_length=16)
    day_move = models.FloatField()
    volatility = models.FloatField(help_text="The log of the last half hour's over the last days'.")
    fired = models.PositiveIntegerField(default=0)
    hearsay = models.JSONField(help_text="The bloodstain without what only its clade may know.")
    told = models.ManyToManyField(Golem, related_name="stains_told")

    def __str__(self) -> str:
        return f"The bloodstain of Golem {self.golem_id}"
