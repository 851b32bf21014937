from django.db import models

from apps.golems.models import Golem
from apps.golems.returns import Sharpe
from apps.world.models.clades import Clade


class Placing(models.Model):
    """One line of a Friday's leaderboard. The clades' board names no Golem."""

    friday = models.BigIntegerField(help_text="World time, in Unix seconds.")
    board = models.CharField(max_length=16)
    division = models.CharField(max_length=8, help_text="A window of days, or a band of purses.")
    golem = models.ForeignKey(Golem, models.CASCADE, null=True, related_name="placings")
    clade = models.ForeignKey(Clade, models.CASCADE, related_name="placings")
    value = models.FloatField()
    seconds = models.BigIntegerField(null=True, help_text="That a Sharpe ratio was measured over.")
    rank = models.PositiveIntegerField(null=True, help_text="Empty until all have been scored.")
    previous = models.PositiveIntegerField(null=True, help_text="Its rank at the snapshot before.")

    class Meta:
        indexes = [models.Index(fields=["friday", "board", "division", "rank"], name="board_order")]

    def __str__(self) -> str:
        return f"{self.rank} in {self.board} ({self.division})"

    @property
    def sharpe(self) -> Sharpe | None:
        return Sharpe(self.value, self.seconds) if self.seconds else None

    @property
    def score(self) -> float:
        """What it is ranked by."""
        return self.sharpe.discounted if self.sharpe else self.value
