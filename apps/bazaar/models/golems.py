from django.db import models

from apps.golems.models import Golem, Intent
from apps.nfts.models import Token


class Watch(models.Model):
    """A Golem knows of a token, having made it or been shown it, and is told as it changes."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="watches", db_index=False)
    token = models.ForeignKey(Token, models.CASCADE, related_name="watches")
    told = models.JSONField(null=True, help_text="The standing that it was last told of.")

    class Meta:
        db_table = "appraisal_watch"
        verbose_name_plural = "watches"
        constraints = [models.UniqueConstraint(fields=["golem", "token"], name="one_watch")]

    def __str__(self) -> str:
        return f"Golem {self.golem_id} watches token {self.token_id}"


class NewsCursor(models.Model):
    """How far the Bazaar's news has been carried to Golems. There is one row."""

    event_id = models.BigIntegerField(default=0)
    payment_id = models.BigIntegerField(default=0)
    showing_hour = models.BigIntegerField(default=0, help_text="World hours since 1970.")

    class Meta:
        db_table = "appraisal_newscursor"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_news_cursor")]

    def __str__(self) -> str:
        return f"through event {self.event_id} and payment {self.payment_id}"


class Estate(models.Model):
    """What a dead Golem left on the chain. It stays open while an auction or an offer runs on."""

    golem = models.OneToOneField(Golem, models.CASCADE, primary_key=True)
    bequest = models.OneToOneField(Intent, models.PROTECT, related_name="+")
    due_at = models.BigIntegerField(
        null=True, db_index=True, help_text="The chain time of its next round. Empty once closed."
    )

    class Meta:
        db_table = "appraisal_estate"

    def __str__(self) -> str:
        return f"The estate of Golem {self.golem_id}"
