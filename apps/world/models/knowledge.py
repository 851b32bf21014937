"""Beliefs that outlast their Golems: in Lethe, and in an owner's Library. Times are world time."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import Claim
from apps.golems.models import Golem
from apps.world.lessons import Lesson


class LetheEntry(models.Model):
    """One claim, however many have offered it. Nothing in this row tells who did."""

    subject = models.CharField(max_length=64, unique=True)
    type = models.CharField(max_length=16)
    data = models.JSONField(help_text="The claim.")
    confidence = models.FloatField(help_text="Its first author's, to a tenth.")
    observations = models.PositiveIntegerField(help_text="The floor of the bucket of its tests.")
    surfaces_at = models.BigIntegerField()
    draws = models.PositiveIntegerField(default=0)
    validations = models.PositiveIntegerField(default=0, help_text="In clades, as is the next.")
    contradictions = models.PositiveIntegerField(default=0)
    quality = models.FloatField(default=0, help_text="The Wilson lower bound of those votes.")

    class Meta:
        verbose_name_plural = "Lethe entries"

    def __str__(self) -> str:
        return f"{words.capital(cues.stated(self.claim))}."

    def get_absolute_url(self) -> str:
        return reverse("lethe:entry", args=[self.pk])

    @property
    def claim(self) -> Claim:
        under, *rest = self.data
        return Claim(tuple(under), *rest)


class Offering(models.Model):
    """Who left a claim in Lethe. It is kept so that credit can find them, and is never shown."""

    entry = models.ForeignKey(LetheEntry, models.CASCADE, related_name="offerings", db_index=False)
    author = models.ForeignKey(Golem, models.CASCADE, related_name="offerings")
    author_entry_id = models.PositiveIntegerField()
    surfaces_at = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "author"], name="offered_once")]

    def __str__(self) -> str:
        return f"An offering of Lethe entry {self.entry_id}"


class LibraryEntry(models.Model):
    """A belief that an owner's Golems have held, or that the owner has bought or imported."""

    class Source(models.TextChoices):
        DEATH = "death", "from a death"
        LIFE = "life", "copied in life"
        BORROWED = "borrowed", "second hand"
        BOUGHT = "bought"
        IMPORTED = "imported"

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="library", db_index=False
    )
    type = models.CharField(max_length=16)
    subject = models.CharField(max_length=64)
    data = models.JSONField(help_text="The entry as its first depositor held it.")
    claim = models.JSONField(null=True)
    author = models.ForeignKey(
        Golem,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="That depositor. Until there is one, `data` has only the lesson.",
    )
    provenance = models.JSONField(null=True, help_text="Of its purchase, if it was bought.")
    # These three are of its latest deposit.
    confidence = models.FloatField()
    source = models.CharField(max_length=8, choices=Source)
    generation = models.PositiveIntegerField()
    used_at = models.BigIntegerField(help_text="When it was last deposited or equipped.")

    class Meta:
        verbose_name_plural = "Library entries"
        constraints = [
            models.UniqueConstraint(fields=["owner", "type", "subject"], name="shelved_once")
        ]

    def __str__(self) -> str:
        return str(self.data["title"])

    @cached_property
    def entry(self) -> Entry:
        """Only of one that has an author."""
        return Entry.model_validate(self.data)

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(
            type=self.type,
            title=self.data["title"],
            text=self.data["text"],
            claim=self.claim,
            method=self.data["method"],
            rule=self.data.get("rule"),
            confidence=self.confidence,
        )


class Deposit(models.Model):
    entry = models.ForeignKey(LibraryEntry, models.CASCADE, related_name="deposits", db_index=False)
    golem = models.ForeignKey(Golem, models.CASCADE, related_name="+")
    validated = models.BooleanField(help_text="Whether prices had borne it out for this Golem.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "golem"], name="deposited_once")]

    def __str__(self) -> str:
        return f"Library entry {self.entry_id}, from Golem {self.golem_id}"
