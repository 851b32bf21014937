from argparse import ArgumentParser
from typing import Any

from apps.chain import setup
from apps.chain.calls import read_address
from apps.common.commands import BardoCommand, add_json_flag, whole_number
from apps.knowledge import tills
from apps.operations.management.delivering import deliver_all


class Command(BardoCommand):
    help = "Return what someone sent to a listing's till by mistake."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("till", help="its address")
        parser.add_argument("--to", required=True, help="the address that it goes to")
        parser.add_argument("--token", help="the token's contract; without it, the till's ether")
        parser.add_argument("--id", type=whole_number(0, 2**256 - 1), help="of an ERC-721")
        add_json_flag(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with setup.reachable_chain():
            sending = tills.return_stray(
                read_address(options["till"]),
                token=options["token"] and read_address(options["token"]),
                to=read_address(options["to"]),
                token_id=options["id"],
            )
            self.report(*deliver_all([sending]))
