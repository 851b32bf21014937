from typing import Any

from django.core.management import call_command
from django.db import migrations, models


def make_the_cache_table(apps: Any, schema_editor: Any) -> None:
    call_command(
        "createcachetable", "rate_limits", database=schema_editor.connection.alias, verbosity=0
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_departure")]

    operations = [
        migrations.CreateModel(
            name="Gate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "sign-ups",
                "verbose_name_plural": "sign-ups",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_gate")
                ],
            },
        ),
        migrations.RunPython(make_the_cache_table, migrations.RunPython.noop),
    ]
