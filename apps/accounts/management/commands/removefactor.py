from argparse import ArgumentParser
from typing import Any

from apps.accounts import second_factor
from apps.accounts.models import User
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.common.migration_checks import require_migrated


class Command(BardoCommand):
    help = "Remove the second factor of someone who has lost it, so that they can set up another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="NAME")
        add_json_flag(parser)

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        require_migrated()
        user = User.objects.named(username)
        if user is None:
            raise Refusal(f"there is no account called {username!r}")
        if not second_factor.remove(user):
            raise Refusal(f"{user} has no second factor")
        self.report({"ok": True}, f"{user} now signs in without a second factor.")
