from typing import Any

from django.db import migrations

RENAMED = {"body": "spectre", "artist": "art", "config": "golem_settings"}


def rename_sections(apps: Any, schema_editor: Any) -> None:
    bookmarks = apps.get_model("engagement", "Bookmark").objects
    for old, new in RENAMED.items():
        bookmarks.filter(section=old).update(section=new)


class Migration(migrations.Migration):
    dependencies = [("engagement", "0007_relabel_content_types")]

    operations = [migrations.RunPython(rename_sections)]
