from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from apps.common.errors import Refusal


def require_portal() -> None:
    if not settings.DATABASE_URL and not settings.HOME.database.exists():
        raise Refusal(f"{settings.HOME.root} holds no portal: run `bardo up`, or set BARDO_HOME")


def require_migrated() -> None:
    """For commands that read a home which only `bardo up` prepares."""
    require_portal()
    if not is_migrated():
        raise Refusal("this home's database is not up to date: run `bardo up` first")


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
