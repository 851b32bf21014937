from django.db import models

from apps.golems.models import Golem


class Bookmark(models.Model):
    """How far a Golem's owner has read one of its pages. Each JSON field is a `VisitSnapshot`."""

    golem = models.ForeignKey(Golem, models.CASCADE, related_name="bookmarks", db_index=False)
    section = models.CharField(max_length=16)
    read_through = models.BigIntegerField(help_text="A sequence number in the Golem's log.")
    seen_at = models.DateTimeField(help_text="Real time.")
    left = models.JSONField(help_text="At the end of the visit before this one.")
    returned = models.JSONField(help_text="When this visit last opened the page.")
    seen = models.JSONField(help_text="When the page was last on their screen.")
    week_reviewed = models.PositiveIntegerField(default=0, help_text="Only the Hearth's has one.")

    class Meta:
        db_table = "checkin_bookmark"
        constraints = [
            models.UniqueConstraint(fields=["golem", "section"], name="one_bookmark_per_section")
        ]

    def __str__(self) -> str:
        return f"The {self.section} of Golem {self.golem_id}, read through {self.read_through}"
