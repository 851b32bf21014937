from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("voice", "0003_remember_forecasts")]

    operations = [migrations.RemoveField(model_name="exchange", name="forecast")]
