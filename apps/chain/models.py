from django.db import models


class Wallet(models.Model):
    """An account whose key the portal holds."""

    address = models.CharField(max_length=42, unique=True)
    sealed_key = models.TextField(editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.address
