import django.db.models.deletion
from django.db import migrations, models

HELP = "The version of the mind's rules that it lives under."


class Migration(migrations.Migration):
    dependencies = [("golems", "0005_set_aside_and_live_turns")]

    operations = [
        # Lives that are stored already began under version 1.
        migrations.AddField(
            model_name="mind",
            name="rules",
            field=models.PositiveSmallIntegerField(default=1, help_text=HELP),
        ),
        migrations.AlterField(
            model_name="mind",
            name="rules",
            field=models.PositiveSmallIntegerField(default=2, help_text=HELP),
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "mind",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="golems.mind",
                    ),
                ),
                ("state", models.BinaryField()),
                ("entries", models.JSONField(help_text="Those that its Grimoire kept.")),
            ],
        ),
    ]
