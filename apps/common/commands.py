"""What every `bardo` subcommand shares: one-line refusals and `--json`."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from apps.common.errors import Refusal
from apps.common.redaction import redact


class BardoCommand(BaseCommand):
    # System checks import every view, which costs a second and touches nothing a command uses.
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.wants_json = options.get("json", False)
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(redact(str(refusal))) from refusal
        except OperationalError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(redact(f"the database cannot be used: {cause}")) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(redact(f"{place}{error.strerror or error}")) from error

    def report(self, facts: Mapping[str, Any], text: str) -> None:
        """Print `facts` under `--json`, and `text` otherwise."""
        self.stdout.write(json.dumps(facts) if self.wants_json else text)


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def user_path(text: str) -> Path:
    return Path(text).expanduser()


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type that names its range when it refuses."""

    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse
