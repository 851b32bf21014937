from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat

from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.operations.backups.saving import save


class Command(BardoCommand):
    help = "Save the database, secrets, content store and dev chain to a file, even while running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as portal.tar.gz")
        parser.add_argument(
            "--recipient",
            action="append",
            default=[],
            metavar="age1…",
            help="encrypt it to this public key, as well as to those of `bardo backupkey`",
        )
        add_json_flag(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved = save(file.expanduser(), options["recipient"])
        privacy = (
            "It is encrypted."
            if saved.encrypted
            else "It holds every wallet's key: keep it private."
        )
        self.report(
            {"ok": not saved.damaged, "file": str(file), **saved._asdict()},
            f"Saved {saved.rows:,} rows and {saved.files:,} files to {file}"
            f" ({filesizeformat(saved.bytes)}). {privacy}",
        )
        if saved.damaged:
            raise Refusal(
                f"the backup lacks {len(saved.damaged)} of the content store's files, such as"
                f" {saved.damaged[0]}, which are damaged and cannot be rebuilt:"
                f" run `bardo mend {saved.earlier or 'BACKUP'}`"
            )
