from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An owner, a collector or an operator; one person may be all three."""


class LinkedWallet(models.Model):
    """An address that a person has proved to be theirs. The portal never sees its key."""

    user = models.ForeignKey(User, models.CASCADE, related_name="linked_wallets")
    address = models.CharField(max_length=42, unique=True, help_text="Checksummed.")
    linked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.address
