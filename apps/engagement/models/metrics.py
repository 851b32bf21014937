"""Nothing here names a person or a Golem, and all times are the real clock's."""

from django.db import models

KEY_LENGTH = 32


class Visit(models.Model):
    owner_key = models.CharField(max_length=KEY_LENGTH)
    began_at = models.DateTimeField(db_index=True)
    acted_at = models.DateTimeField(help_text="When they last opened a page.")
    seen_at = models.DateTimeField(help_text="When a page of theirs was last in view.")
    watching = models.CharField(max_length=KEY_LENGTH, blank=True, help_text="A Golem's key.")
    saw_world = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["owner_key", "began_at"], name="visits_of_an_owner")]

    def __str__(self) -> str:
        return f"A visit of {self.seconds} s"

    @property
    def seconds(self) -> int:
        return round((self.seen_at - self.began_at).total_seconds())


class Occasion(models.Model):
    """Something in a life that its owner might answer: by looking, feeding or hatching an heir."""

    class Kind(models.TextChoices):
        DREAM = "dream"
        DECLINE = "decline"
        DEATH = "death"
        NEW_AGE = "new_age"

    owner_key = models.CharField(max_length=KEY_LENGTH, db_index=True)
    golem_key = models.CharField(max_length=KEY_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind)
    came_at = models.DateTimeField(db_index=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["golem_key", "kind"], name="occasions_of_a_golem")]

    def __str__(self) -> str:
        return self.get_kind_display()


class Farewell(models.Model):
    """An owner's answer to the one question that follows a death."""

    golem_key = models.CharField(max_length=KEY_LENGTH, primary_key=True)
    owner_key = models.CharField(max_length=KEY_LENGTH, db_index=True)
    score = models.PositiveSmallIntegerField()
    given_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.score} of 10"


class LogCursor(models.Model):
    """How far the event log has been read for occasions. There is one row."""

    event_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Read through event {self.event_id}"
