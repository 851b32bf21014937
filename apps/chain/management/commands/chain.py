from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.db import OperationalError

from apps.chain import endpoint, health
from apps.chain.endpoint import NodeDown
from apps.chain.models import Chain, Deployment
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal


class Command(BardoCommand):
    help = "Say where this home's chain and contracts are."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add_json_flag(actions.add_parser("status", help="the node, the contracts and the outbox"))

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            chain = Chain.current()
        except OperationalError as error:
            raise Refusal(f"this home has no chain yet ({error}): run `bardo up` first") from error
        rpc_url = None
        with suppress(NodeDown):
            rpc_url = endpoint.url()
        facts = {
            "rpc_url": rpc_url,
            "chain_id": chain.chain_id,
            "dev": chain.is_dev,
            "operator": chain.operator.address,
            **{each.name.lower(): each.address for each in Deployment.objects.all()},
            **health.status()._asdict(),
        }
        lines = (f"{name:<18} {value}" for name, value in facts.items() if value is not None)
        self.report(facts, "\n".join(lines))
