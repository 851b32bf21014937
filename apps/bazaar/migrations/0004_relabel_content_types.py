from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def relabel(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that staff keep their permissions, and the admin its history."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label__in=["collectors", "appraisal"]).update(app_label="bazaar")


class Migration(migrations.Migration):
    dependencies = [
        ("bazaar", "0003_followed_wallets"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(relabel, migrations.RunPython.noop)]
