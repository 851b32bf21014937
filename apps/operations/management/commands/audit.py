from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from apps.common.commands import BardoCommand, add_json_flag
from apps.common.migration_checks import require_migrated
from apps.operations import audit


class Command(BardoCommand):
    help = "Check the ledger, the log, the content store and the chain against each other."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--replay", action="store_true", help="also live every life again, and compare digests"
        )
        add_json_flag(parser)

    def handle(self, *args: Any, replay: bool, **options: Any) -> None:
        require_migrated()
        work = ", ".join(f"{name} {count:,}" for name, count in audit.work_done().items())
        problems = audit.problems(replay=replay)
        clean = f"The ledger, the log, the store and the chain agree. None lost or doubled: {work}."
        self.report({"ok": not problems, "problems": problems}, "\n".join(problems) or clean)
        if problems:
            raise CommandError(f"the audit found {len(problems)} to mend")
