import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engagement", "0009_price_alerts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "subscription",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="channels",
                        to="engagement.subscription",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("push", "Browser"),
                            ("telegram", "Telegram"),
                            ("discord", "Discord"),
                            ("ntfy", "ntfy"),
                            ("email", "Email"),
                            ("webhook", "Webhook"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        help_text="For email. Of the others, a safe part.", max_length=254
                    ),
                ),
                (
                    "sealed",
                    models.TextField(blank=True, help_text="The whole destination, encrypted."),
                ),
                (
                    "fingerprint",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="Of the destination. Empty for email.",
                        max_length=64,
                    ),
                ),
                ("topics", models.JSONField(default=list)),
                ("origin", models.URLField(help_text="The portal's address, as they reach it.")),
                (
                    "confirmed",
                    models.BooleanField(default=True, help_text="An email address must be."),
                ),
                (
                    "ended",
                    models.TextField(blank=True, help_text="Why its service will take no more."),
                ),
                (
                    "free_at",
                    models.DateTimeField(
                        auto_now_add=True,
                        help_text="Until then it is being sent to, or was told to wait.",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("subscription", "fingerprint"), name="one_channel_a_destination"
                    )
                ]
            },
        ),
        migrations.AlterField(
            "subscription",
            "user",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            "subscription",
            "gathered_at",
            models.DateTimeField(auto_now_add=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            "subscription",
            "browser_zone",
            models.CharField(
                default="UTC", help_text="Used unless the account names a time zone.", max_length=64
            ),
        ),
        migrations.AddField(
            "subscription",
            "quiet_from",
            models.PositiveSmallIntegerField(help_text="An hour of their day.", null=True),
        ),
        migrations.AddField(
            "subscription", "quiet_until", models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AddField(
            "subscription", "digest_hour", models.PositiveSmallIntegerField(default=8)
        ),
        migrations.AddField(
            "subscription",
            "digest_day",
            models.DateField(help_text="Their last morning that was dealt with.", null=True),
        ),
        migrations.AddField(
            "subscription",
            "digest_since",
            models.JSONField(default=dict, help_text="How things stood then."),
        ),
        migrations.AddField(
            "message",
            "channel",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="engagement.channel",
            ),
        ),
        migrations.AddField(
            "message", "path", models.TextField(blank=True, help_text="Of the page that says more.")
        ),
        migrations.AddField(
            "message",
            "facts",
            models.JSONField(default=dict, help_text="The ids and figures that it tells of."),
        ),
        migrations.AddField(
            "message",
            "tried_at",
            models.DateTimeField(help_text="When the last try ended.", null=True),
        ),
        migrations.AlterField(
            "message",
            "topic",
            models.CharField(blank=True, help_text="Empty for a confirmation.", max_length=16),
        ),
    ]
