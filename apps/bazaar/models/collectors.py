from django.conf import settings
from django.db import models

from apps.chain.models import Dispatch, Wallet


class PracticeWallet(models.Model):
    """The wallet that the portal keeps for an account on the dev chain."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="practice_wallet"
    )
    wallet = models.OneToOneField(Wallet, models.PROTECT, related_name="+")

    class Meta:
        db_table = "collectors_practicewallet"

    def __str__(self) -> str:
        return self.wallet.address


class Order(models.Model):
    """What a person asked their practice wallet to do. Its dispatch says how that went."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="orders")
    token = models.ForeignKey("nfts.Token", models.PROTECT, null=True, related_name="+")
    summary = models.TextField()
    dispatch = models.OneToOneField(Dispatch, models.PROTECT, related_name="+")

    class Meta:
        db_table = "collectors_order"

    def __str__(self) -> str:
        return self.summary


class NoticeMark(models.Model):
    """How far a person has read. The notices are the chain's own events, so a reorg mends them."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    read_through = models.BigIntegerField(help_text="The id of a market event.")

    class Meta:
        db_table = "collectors_noticemark"

    def __str__(self) -> str:
        return f"{self.user} has read through {self.read_through}"


class FollowedWallet(models.Model):
    """One that was unlinked with something at stake. Its owner is still told of it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="followed_wallets"
    )
    address = models.CharField(max_length=42, unique=True)

    def __str__(self) -> str:
        return self.address
