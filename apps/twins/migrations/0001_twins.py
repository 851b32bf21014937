import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("golems", "0006_rules_and_checkpoints"),
    ]

    operations = [
        migrations.CreateModel(
            name="Twin",
            fields=[
                (
                    "heir",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="twin",
                        serialize=False,
                        to="golems.golem",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("living", "Living"),
                            ("finished", "Lived as long as the heir"),
                            ("died_first", "Died First"),
                            ("stopped", "Stopped by a fault, or by a change of the rules"),
                        ],
                        default="living",
                        max_length=10,
                    ),
                ),
                (
                    "due_at",
                    models.BigIntegerField(
                        db_index=True,
                        default=0,
                        help_text="World time. Empty once it has ended.",
                        null=True,
                    ),
                ),
                (
                    "hour",
                    models.PositiveIntegerField(default=1, help_text="The number of that record."),
                ),
                (
                    "heir_mistakes",
                    models.BigIntegerField(default=0, help_text="Micro-USD, by that hour."),
                ),
                (
                    "mistakes",
                    models.BigIntegerField(default=0, help_text="Micro-USD, by that hour."),
                ),
                ("state", models.BinaryField(default=b"")),
                ("entries", models.JSONField(default=list)),
            ],
        ),
    ]
