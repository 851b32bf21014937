"""Names that differ only in letter case or Unicode form are one name."""

import unicodedata
from typing import Any

from django.db import models


def fold(username: str) -> str:
    # Normalised again, since folding a character's case can leave it decomposed.
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


class FoldedUsernameField(models.TextField):
    """Set from `username` whenever the row is written. SQLite's own folding knows only ASCII."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = fold(model_instance.username)
        setattr(model_instance, self.attname, folded)
        return folded
