import math
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils import timezone

from apps.chain import fence
from apps.chain.calls import read_address
from apps.chain.models import Chain
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.common.migration_checks import require_migrated
from apps.operations.models import FoundWallet, Search


class Command(BardoCommand):
    help = "After a restore, take over on the chain and find the wallets made since the backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--owner",
            action="append",
            default=[],
            metavar="ADDRESS",
            help="also look for what was made for the owner of this wallet",
        )
        parser.add_argument(
            "--take-back", action="store_true", help="in a copy that another has replaced"
        )
        add_json_flag(parser)

    def handle(self, *args: Any, owner: list[str], take_back: bool, **options: Any) -> None:
        from apps.operations.recovery import resuming, returning, searching  # and with them web3

        require_migrated()
        owners, chain = list(map(read_address, owner)), Chain.current()
        if chain.is_dev:
            raise Refusal("the dev chain is restored with its home, so nothing on it is ever lost")
        if take_back and not fence.restored_copy():
            fence.mark_restored(settings.HOME)
        elif chain.replaced_at and not fence.restored_copy():
            raise Refusal(f"{fence.REPLACED}: stop that copy, and give --take-back")
        resuming.resume(lambda line: None if self.wants_json else self.stdout.write(line))
        if not fence.takeovers():
            raise Refusal("this home has never been restored, so it has lost no wallet")
        searching.add(*owners)
        Search.objects.update(due_at=timezone.now())
        searching.sweep(math.inf)
        returning.sweep()
        found = {str(each): returning.heir_of(each.wallet) for each in FoundWallet.objects.all()}
        self._report(found, sorted(searching.unknown_creators()))

    def _report(self, found: dict[str, str], unknown: list[str]) -> None:
        lines = [
            *(
                f"{wallet} is found, and "
                + (f"what it holds goes to {heir}." if heir else "has no owner's wallet to go to.")
                for wallet, heir in found.items()
            ),
            *(f"{wallet} will be found when its owner links their wallet." for wallet in unknown),
        ]
        self.report(
            {"ok": True, "found": found, "not_found": unknown},
            "\n".join(lines) or "No wallet that was made after the backup has been used.",
        )
