from django.conf import settings
from django.db import models


class PriceAlert(models.Model):
    """A wish to be told, once, when ETH closes above or below a price."""

    class Direction(models.TextChoices):
        ABOVE = "above"
        BELOW = "below"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="price_alerts")
    direction = models.CharField(max_length=5, choices=Direction)
    price = models.DecimalField(max_digits=9, decimal_places=2, help_text="US dollars.")
    read_through = models.BigIntegerField(help_text="The close of the last candle that was read.")
    met_at = models.BigIntegerField(null=True, db_index=True, help_text="That candle's close.")
    met_price = models.FloatField(null=True)
    was_replayed = models.BooleanField(default=False, help_text="Met on recorded prices.")
    is_seen = models.BooleanField(default=False, help_text="The portal has shown that it was met.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "direction", "price"],
                condition=models.Q(met_at=None),
                name="one_waiting_alert_a_price",
            )
        ]

    def __str__(self) -> str:
        return f"ETH {self.direction} {self.price_in_words}"

    @property
    def condition(self) -> str:
        return f"ETH is {self.direction} {self.price_in_words}"

    @property
    def headline(self) -> str:
        went = "rose" if self.direction == self.Direction.ABOVE else "fell"
        label = " on replayed prices" if self.was_replayed else ""
        return f"ETH {went} {self.direction} {self.price_in_words}{label}"

    @property
    def price_in_words(self) -> str:
        return f"${self.price:,.2f}".removesuffix(".00")
