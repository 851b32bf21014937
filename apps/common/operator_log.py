"""The log of what operators do. It is the admin's own, so each row's history shows it too."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest


def record(request: HttpRequest, deed: str, subject: Model | None = None) -> None:
    """`deed` is a sentence in the past tense, such as "Paused the world."."""
    entry = LogEntry(user_id=request.user.pk, action_flag=CHANGE, change_message=deed)
    if subject is None:
        entry.object_repr = "The portal"
    else:
        entry.content_type = ContentType.objects.get_for_model(subject)
        entry.object_id = str(subject.pk)
        # By number, since a name may later be hidden or erased.
        entry.object_repr = f"{str(subject._meta.verbose_name).capitalize()} {subject.pk}"
    entry.save()
