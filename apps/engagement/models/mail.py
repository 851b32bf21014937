from django.conf import settings
from django.db import models


class Topic(models.TextChoices):
    NEAR_DEATH = "near_death", "A Golem of mine is near death"
    DEATH = "death", "A Golem of mine has died"
    DECISION = "decision", "A decision waits for me"
    OUTBID = "outbid", "A bid or offer of mine is beaten, wins or comes to nothing"
    SOLD = "sold", "A token of mine, or of my Golem's, is asked for or sold"


class Subscription(models.Model):
    """A person's wish for email. Without one, or until it is confirmed, no news is sent."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mail")
    address = models.EmailField()
    topics = models.JSONField(default=list)
    origin = models.URLField(help_text="The portal's address, as they reach it.")
    confirmed = models.BooleanField(default=False)
    logs_read = models.JSONField(default=dict, help_text="A sequence number for each Golem.")
    market_read = models.BigIntegerField(default=0, help_text="The id of a market event.")

    class Meta:
        db_table = "mail_subscription"

    def __str__(self) -> str:
        return self.address


class Message(models.Model):
    """One email, written down before it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        UNANSWERED = "unanswered", "Sent, and not acknowledged"
        FAILED = "failed"
        WITHDRAWN = "withdrawn"

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="messages")
    key = models.CharField(max_length=128, help_text="What it tells of, so that it is told once.")
    topic = models.CharField(max_length=16, choices=Topic, blank=True, help_text="Or confirmation.")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(auto_now_add=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_error = models.TextField(blank=True)

    class Meta:
        db_table = "mail_message"
        constraints = [
            models.UniqueConstraint(fields=["subscription", "key"], name="one_message_per_key")
        ]

    def __str__(self) -> str:
        return self.subject
