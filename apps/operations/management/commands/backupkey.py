from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from apps.common.commands import BardoCommand, add_json_flag, user_path
from apps.common.errors import Refusal
from apps.common.migration_checks import require_portal
from apps.operations.backups import encryption


class Command(BardoCommand):
    help = "Have every backup of this home encrypted to an age key, which is made if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=user_path, metavar="KEYFILE", help="outside the home")
        add_json_flag(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_portal()
        if file.resolve().is_relative_to(settings.HOME.root):
            raise Refusal(f"{file} is inside the home, and would be lost with it: name another")
        if not file.exists():
            encryption.make_identity(file)
        recipient = encryption.identities(file)[0].to_public()
        encryption.add_recipient(recipient)
        self.report(
            {"ok": True, "file": str(file), "recipient": str(recipient)},
            f"Backups of this home are now encrypted to {recipient}.\n"
            f"Only the key in {file} opens them. Move it off this machine, and keep two copies.",
        )
