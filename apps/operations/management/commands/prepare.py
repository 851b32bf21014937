from argparse import ArgumentParser
from typing import Any

from apps.chain import setup
from apps.chain.rpc import endpoint
from apps.common.commands import BardoCommand
from apps.common.errors import Refusal
from apps.operations.launch import preparing


class Command(BardoCommand):
    help = "Migrate, open the market and deploy the contracts, for processes of `bardo run`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        preparing.add_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if endpoint.is_dev():
            raise Refusal("only `bardo up` runs the dev chain: use that, or set BARDO_RPC_URL")
        preparing.open_world(options, self.stdout.write)
        setup.prepare_chain()
        self.stdout.write("Ready for `bardo run`.")
