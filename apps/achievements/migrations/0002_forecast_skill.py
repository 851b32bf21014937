from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("achievements", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="standing",
            name="sharpe",
        ),
        migrations.AddField(
            model_name="standing",
            name="forecast_skill",
            field=models.FloatField(
                help_text="Over all of its lives, once they come to 90 days.", null=True
            ),
        ),
    ]
