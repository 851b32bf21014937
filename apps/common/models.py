from django.db import models


class Submission(models.Model):
    """A recent form or API write, kept so that a repeat is answered and not done again.

    Nothing here can be read, or traced to a person, without the request itself.
    """

    digest = models.CharField(max_length=64, unique=True)
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)
    answer = models.BinaryField(null=True, help_text="Encrypted. Empty until the view returns.")

    def __str__(self) -> str:
        return f"Submission {self.pk}"
