from django.conf import settings
from django.db import models

from apps.chain.models import Wallet


class PracticeWallet(models.Model):
    """The wallet that the portal keeps for an account on the dev chain."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="practice_wallet"
    )
    wallet = models.OneToOneField(Wallet, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.wallet.address
