from typing import Any

from django.db import migrations


def remember_forecasts(apps: Any, schema_editor: Any) -> None:
    exchanges = apps.get_model("voice", "Exchange").objects
    memories = apps.get_model("voice", "Memory").objects
    for each in exchanges.exclude(forecast=None).order_by("pk").iterator():
        # One that fell due before the owner last spoke is old news.
        is_old = exchanges.filter(golem=each.golem_id, at__gte=each.forecast["due"]).exists()
        memories.create(
            golem_id=each.golem_id,
            kind="forecast",
            text=each.said,
            at=each.at,
            call=each.forecast,
            brought_up=is_old,
        )


class Migration(migrations.Migration):
    dependencies = [("voice", "0002_memories_and_offers")]

    operations = [migrations.RunPython(remember_forecasts)]
