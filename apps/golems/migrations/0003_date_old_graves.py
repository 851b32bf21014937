from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_from_testaments(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    golems = apps.get_model("golems", "Golem").objects
    testaments = apps.get_model("golems", "Record").objects.filter(kind="testament")
    for golem_id, data in testaments.values_list("golem_id", "data"):
        golems.filter(pk=golem_id).update(
            final_age=data["age_seconds"], final_sharpe=data["sharpe"]
        )


class Migration(migrations.Migration):
    dependencies = [("golems", "0002_looks_graves_and_disclosure")]

    operations = [migrations.RunPython(copy_from_testaments, migrations.RunPython.noop)]
