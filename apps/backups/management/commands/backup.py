from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat

from apps.backups.saving import save
from apps.common.commands import BardoCommand, add_json_flag


class Command(BardoCommand):
    help = "Save the database, secrets, content store and dev chain to a file, even while running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as portal.tar.gz")
        add_json_flag(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved = save(file.expanduser())
        self.report(
            {"ok": True, "file": str(file), **saved._asdict()},
            f"Saved {saved.rows:,} rows and {saved.files:,} files to {file}"
            f" ({filesizeformat(saved.bytes)}). It holds every wallet's key: keep it private.",
        )
