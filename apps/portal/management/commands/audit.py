from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from apps.achievements import audit as achievements_audit
from apps.appraisal import audit as appraisal_audit
from apps.chain import audit as chain_audit
from apps.chain.setup import reachable_chain
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.common.schema import require_migrated
from apps.events import audit as events_audit
from apps.golems import audit as golems_audit
from apps.nfts import audit as nfts_audit


class Command(BardoCommand):
    help = "Check the ledger, the log, the content store and the chain against each other."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--replay", action="store_true", help="also live every life again, and compare digests"
        )
        add_json_flag(parser)

    def handle(self, *args: Any, replay: bool, **options: Any) -> None:
        require_migrated()
        problems = [*events_audit.problems(), *golems_audit.problems(), *appraisal_audit.problems()]
        problems += achievements_audit.problems()
        if replay:
            problems += golems_audit.replay_problems()
        try:
            with reachable_chain():
                problems += chain_audit.problems()
                problems += nfts_audit.problems()
        except Refusal as refusal:
            problems.append(f"the chain could not be checked: {refusal}")
        self.report(
            {"ok": not problems, "problems": problems},
            "\n".join(problems) or "The ledger, the log, the store and the chain agree.",
        )
        if problems:
            raise CommandError(f"the audit found {len(problems)} to mend")
