from argparse import ArgumentParser
from typing import Any

from apps.accounts import api_keys
from apps.accounts.models import LONGEST_KEY_NAME, ApiKey, User
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal
from apps.common.migration_checks import require_migrated


class Command(BardoCommand):
    help = "Make an API key for an account. Its owner can see and revoke it in Settings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USER")
        parser.add_argument(
            "--scope",
            choices=ApiKey.Scope.values,
            default=ApiKey.Scope.READ.value,
            help="read (the default) only reads; care also hatches, feeds, talks and teaches",
        )
        parser.add_argument("--name", default="Made by the operator", help="what Settings calls it")
        add_json_flag(parser)

    def handle(self, *args: Any, username: str, scope: str, name: str, **options: Any) -> None:
        require_migrated()
        user = User.objects.named(username)
        if user is None:
            raise Refusal(f"there is no account called {username!r}")
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_KEY_NAME):
            raise Refusal(f"a key's name is from 1 to {LONGEST_KEY_NAME} printable characters")
        key, secret = api_keys.make(user, name=name, scope=scope)
        facts = {"key": secret, "id": key.pk, "user": user.username, "scope": scope, "name": name}
        self.report(facts, secret)
