"""What an owner lets strangers know of a Golem."""

from typing import Literal, Self, get_args

from django.db import models

Choice = Literal["last_words", "dreams", "nav", "leaderboards", "lethe"]
CHOICES: tuple[Choice, ...] = get_args(Choice)
# So that a lone owner has last words to read, and shared knowledge to learn from.
RESIDENTS_SHARE: frozenset[Choice] = frozenset({"last_words", "dreams", "lethe"})


class Disclosure(models.Model):
    """Its Spectre, phase, emotion and grave are public unless it is hidden. The rest is opt-in."""

    hidden = models.BooleanField(default=False, help_text="Strangers see nothing of it.")
    shares_last_words = models.BooleanField(default=False)
    shares_dreams = models.BooleanField(default=False)
    shares_nav = models.BooleanField(default=False)
    shares_leaderboards = models.BooleanField(default=False)
    shares_lethe = models.BooleanField(default=False)

    owner_id: int | None

    class Meta:
        abstract = True

    @property
    def shared(self) -> frozenset[Choice]:
        """What strangers get beyond the defaults. Hiding overrules every choice."""
        if self.owner_id is None:
            return RESIDENTS_SHARE
        chosen = (choice for choice in CHOICES if getattr(self, f"shares_{choice}"))
        return frozenset(() if self.hidden else chosen)

    @classmethod
    def handed_down(cls, parent: Self | None) -> dict[str, bool]:
        """An heir is born with its parent's choices, so a hidden line is never seen."""
        names = ("hidden", *(f"shares_{choice}" for choice in CHOICES))
        return {name: getattr(parent, name) for name in names} if parent else {}
