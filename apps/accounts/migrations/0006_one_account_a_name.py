from django.apps.registry import Apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models

from apps.accounts.usernames import fold


def fold_usernames(apps: Apps, schema_editor: object) -> None:
    seen = set()
    for user in apps.get_model("accounts", "User").objects.order_by("pk"):
        folded = fold(user.username)
        user.is_twin = folded in seen
        user.save(update_fields=["folded_username", "is_twin"])
        seen.add(folded)


def keep_sessions(apps: Apps, schema_editor: object) -> None:
    """A session names the backend that signed it in, and is void if that is no longer in use."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.all():
        data = store.decode(session.session_data)
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = "apps.accounts.backends.UsernameBackend"
            session.session_data = store.encode(data)
            session.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_folded_usernames"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
        migrations.RunPython(keep_sessions, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(is_twin=False),
                fields=["folded_username"],
                name="one_account_a_name",
            ),
        ),
    ]
