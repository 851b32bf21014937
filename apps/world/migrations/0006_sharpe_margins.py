from statistics import fmean

from django.db import migrations, models
from django.db.migrations.state import StateApps

DAY = 86_400


def time_the_ratios(apps: StateApps, schema_editor: object) -> None:
    """The standing boards keep their ranks until the next Friday, and gain their margins now."""
    placings = apps.get_model("world", "Placing").objects
    ratios = placings.filter(board="performance")
    for each in ratios.select_related("golem"):
        lived = each.golem.final_age or each.friday - each.golem.born_at
        seconds = lived if each.division == "life" else int(each.division) * DAY
        placings.filter(pk=each.pk).update(seconds=max(seconds, DAY))
    for each in placings.filter(board="clade"):
        entrants = ratios.filter(friday=each.friday, clade=each.clade_id, division=each.division)
        seconds = fmean(entrants.values_list("seconds", flat=True) or [3 * DAY])
        placings.filter(pk=each.pk).update(seconds=round(seconds))


class Migration(migrations.Migration):
    dependencies = [
        ("golems", "0003_date_old_graves"),
        ("world", "0005_plain_help_texts"),
    ]

    operations = [
        migrations.RemoveField(model_name="member", name="learning"),
        migrations.AddField(
            model_name="placing",
            name="seconds",
            field=models.BigIntegerField(
                help_text="That a Sharpe ratio was measured over.", null=True
            ),
        ),
        migrations.RunPython(time_the_ratios, migrations.RunPython.noop),
    ]
