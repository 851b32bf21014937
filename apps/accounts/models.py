from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An owner, a collector or an operator; one person may be all three."""

    class Toasts(models.TextChoices):
        """The least urgent news that may interrupt. The rest leaves only an unread mark."""

        NORMAL = "normal", "All three: danger, gold news, and the small events of its day"
        HIGH = "high", "Danger and gold news, such as a trade, a dream or an insight"
        CRITICAL = "critical", "Danger alone: a halt in trading, a steep decline, a death"
        NONE = "none", "None"

    time_zone = models.CharField(
        max_length=64, blank=True, help_text="An IANA name. Empty follows the browser."
    )
    toasts = models.CharField(max_length=8, choices=Toasts, default=Toasts.NORMAL)
    shortcuts = models.BooleanField(default=True, help_text="Single keys move between pages.")
    decay = models.BooleanField(default=True, help_text="Pages decay as their Golem does.")
    departed_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="When its owner deleted it. The row stays, as tokens point here.",
    )


class LinkedWallet(models.Model):
    """An address that a person has proved to be theirs. The portal never sees its key."""

    user = models.ForeignKey(User, models.CASCADE, related_name="linked_wallets")
    address = models.CharField(max_length=42, unique=True, help_text="Checksummed.")
    linked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.address


class Gate(models.Model):
    """Whether newcomers may sign up. There is at most one row, and without it they may."""

    is_open = models.BooleanField(default=True)

    class Meta:
        verbose_name = verbose_name_plural = "sign-ups"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_gate")]

    def __str__(self) -> str:
        return f"Sign-ups are {'open' if self.is_open else 'closed'}"
