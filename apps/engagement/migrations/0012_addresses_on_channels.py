import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("engagement", "0011_email_channels")]

    operations = [
        migrations.RemoveConstraint("message", "one_message_per_key"),
        migrations.RemoveField("message", "subscription"),
        migrations.RemoveField("message", "address"),
        migrations.AlterField(
            "message",
            "channel",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="engagement.channel",
            ),
        ),
        migrations.AddConstraint(
            "message",
            models.UniqueConstraint(
                fields=("channel", "key"), name="one_message_a_key_and_channel"
            ),
        ),
        migrations.RemoveField("subscription", "address"),
        migrations.RemoveField("subscription", "topics"),
        migrations.RemoveField("subscription", "origin"),
        migrations.RemoveField("subscription", "confirmed"),
    ]
