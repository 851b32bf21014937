import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("golems", "0006_rules_and_checkpoints"),
        ("voice", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="exchange",
            name="offer_closed",
            field=models.BooleanField(
                default=False, help_text="Whether its command was taken, declined or replaced."
            ),
        ),
        migrations.AlterField(
            model_name="exchange",
            name="offer",
            field=models.CharField(
                blank=True, help_text="What it suggests saying next.", max_length=500
            ),
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("name", "Your name"),
                            ("fact", "You told it"),
                            ("trouble", "What troubled you"),
                            ("forecast", "Your forecast"),
                            ("advice", "Your advice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("text", models.CharField(help_text="In the owner's words.", max_length=500)),
                ("at", models.BigIntegerField(help_text="World time, in Unix seconds.")),
                (
                    "call",
                    models.JSONField(
                        help_text="What a forecast or advice claims of the price.", null=True
                    ),
                ),
                (
                    "brought_up",
                    models.BooleanField(
                        default=False, help_text="It comes back to each only once."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "golem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memories",
                        to="golems.golem",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
            },
        ),
    ]
