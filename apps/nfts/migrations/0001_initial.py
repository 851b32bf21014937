import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chain", "0001_initial"),
        ("golems", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("occasion", models.CharField(max_length=16)),
                ("title", models.TextField()),
                ("tick", models.BigIntegerField()),
                ("at", models.BigIntegerField(help_text="World time, in Unix seconds.")),
                ("emotion", models.CharField(max_length=16)),
                ("phase", models.CharField(max_length=16)),
                ("generation", models.PositiveIntegerField()),
                ("vitality", models.FloatField()),
                ("sonic_character", models.TextField(blank=True)),
                ("pcm_sha256", models.CharField(blank=True, max_length=64)),
                ("snapshot_cid", models.CharField(blank=True, max_length=59)),
                ("preview_cid", models.CharField(blank=True, max_length=59)),
                ("image_cid", models.CharField(blank=True, max_length=59)),
                ("thumbnail_cid", models.CharField(blank=True, max_length=59)),
                ("engine_cid", models.CharField(blank=True, max_length=59)),
                ("folder_cid", models.CharField(blank=True, max_length=59)),
                ("metadata_cid", models.CharField(blank=True, max_length=59)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("captured", "Captured"),
                            ("rendered", "Rendered"),
                            ("stored", "Stored"),
                            ("signed", "Signed"),
                            ("broadcast", "Broadcast"),
                            ("minted", "Minted"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="captured",
                        max_length=9,
                    ),
                ),
                (
                    "tries",
                    models.PositiveSmallIntegerField(default=0, help_text="Of the next step."),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Of the next step, or the pin."
                    ),
                ),
                (
                    "trouble",
                    models.TextField(
                        blank=True, help_text="Why it waits, failed or is not pinned."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("minted_at", models.DateTimeField(null=True)),
                ("pinned_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "golem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to="golems.golem",
                    ),
                ),
                (
                    "intent",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="token",
                        to="golems.intent",
                    ),
                ),
                (
                    "transaction",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="chain.transaction",
                    ),
                ),
            ],
        ),
    ]
