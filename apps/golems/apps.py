from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class GolemsConfig(AppConfig):
    name = "apps.golems"

    def ready(self) -> None:
        post_migrate.connect(_upgrade_minds, sender=self)


def _upgrade_minds(**kwargs: Any) -> None:
    """After the migrations, and not as one, because it needs today's mind and today's tables."""
    from apps.golems.upgrading import upgrade_minds

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        upgrade_minds()
