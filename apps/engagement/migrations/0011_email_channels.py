from typing import Any

from django.db import migrations
from django.db.models import F


def make_a_channel_of_each_address(apps: Any, schema_editor: Any) -> None:
    """Each subscription keeps its id, which the links in sent emails name."""
    messages = apps.get_model("engagement", "Message").objects
    for subscription in apps.get_model("engagement", "Subscription").objects.exclude(address=""):
        channel = subscription.channels.create(
            kind="email",
            address=subscription.address,
            topics=subscription.topics,
            origin=subscription.origin,
            confirmed=subscription.confirmed,
        )
        messages.filter(subscription=subscription).update(channel=channel)
    messages.filter(channel=None).delete()  # emptied when their address was forgotten
    messages.filter(attempts__gt=0).update(tried_at=F("created_at"))


class Migration(migrations.Migration):
    dependencies = [("engagement", "0010_channels")]

    operations = [migrations.RunPython(make_a_channel_of_each_address, migrations.RunPython.noop)]
