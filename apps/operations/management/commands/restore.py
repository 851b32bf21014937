from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from apps.chain import fence
from apps.common.commands import BardoCommand, add_json_flag, user_path
from apps.operations.backups.restoring import restore


class Command(BardoCommand):
    help = "Fill an empty home, on SQLite or PostgreSQL, from a backup of either."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `bardo backup`")
        parser.add_argument(
            "--identity", type=user_path, metavar="KEYFILE", help="opens an encrypted backup"
        )
        parser.add_argument(
            "--secrets",
            type=user_path,
            metavar="DIR",
            help="a copy of the home's secrets/ folder, for a backup that lacks it",
        )
        add_json_flag(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows, files, made_at = restore(file.expanduser(), options["identity"], options["secrets"])
        warning = (
            " It first takes over on the chain, and every other copy then stops signing."
            if fence.restored_copy()
            else ""
        )
        self.report(
            {"ok": True, "rows": rows, "files": files, "made_at": made_at.isoformat()},
            f"Restored {rows:,} rows and {files:,} files to {settings.HOME.root},"
            f" as of {made_at:%Y-%m-%d %H:%M} UTC. `bardo up` carries on from there.{warning}",
        )
