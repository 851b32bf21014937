from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import call_command
from django.db import DatabaseError

from apps.chain import endpoint, guards, health, purse_switch
from apps.chain.endpoint import NodeDown
from apps.chain.models import Chain, Deployment
from apps.common.commands import BardoCommand, add_json_flag
from apps.common.errors import Refusal


class Command(BardoCommand):
    help = "Deploy, check and control this home's contracts and keys."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add_json_flag(actions.add_parser("status", help="the node, the contracts and the outbox"))
        deploy = actions.add_parser("deploy", help="deploy what is missing; safe to repeat")
        deploy.add_argument(
            "--practice",
            action="store_true",
            help="for a testnet: add worthless USDC and WETH, in a Uniswap pool that follows the"
            " feed. Without it, name real ones in BARDO_USDC_ADDRESS, BARDO_WETH_ADDRESS and"
            " BARDO_UNISWAP_FACTORY",
        )
        add_json_flag(deploy)
        add_json_flag(actions.add_parser("check", help="try the node, contracts, pool and guards"))
        purses = actions.add_parser("purses", help="whether owners may open on-chain purses")
        purses.add_argument("setting", choices=["on", "off"])
        actions.add_parser("stop", help="stop all signing at once")
        actions.add_parser("resume", help="let the portal sign again")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "deploy":
            self._deploy(options["practice"])
            return
        try:
            Chain.current()
        except DatabaseError:
            raise Refusal("this home has no chain yet: run `bardo up` first") from None
        match options["action"]:
            case "status":
                self._tabulate(_status())
            case "check":
                self._check()
            case "purses":
                self._switch_purses(options["setting"] == "on")
            case "stop":
                guards.stop_signing()
                self.stdout.write("Nothing more will be signed or sent, refunds included.")
            case "resume":
                guards.resume_signing()
                self.stdout.write("The portal signs again.")

    def _deploy(self, practice: bool) -> None:
        from apps.chain import exchange, setup  # and with them web3

        call_command("migrate", verbosity=0, skip_checks=True)
        with setup.own_node():
            setup.prepare_chain()
            exchange.deploy(practice=practice)
        self._tabulate(_contracts())

    def _check(self) -> None:
        from apps.chain import checkup, setup

        with setup.own_node():
            found = list(checkup.findings())
        failed = [each.name for each in found if not each.ok]
        self.report(
            {"ok": not failed, "checks": [each._asdict() for each in found]},
            "\n".join(f"{'ok' if ok else 'FAILED':<7}{name:<9}{said}" for name, ok, said in found),
        )
        if failed:
            raise Refusal(f"these checks failed: {', '.join(failed)}")

    def _switch_purses(self, wanted: bool) -> None:
        if wanted:
            purse_switch.enable()
            self.stdout.write("Owners may now hatch Golems with an on-chain purse.")
        else:
            purse_switch.disable()
            self.stdout.write("No new purse can be opened. Those that are open carry on.")

    def _tabulate(self, facts: dict[str, Any]) -> None:
        lines = (f"{name:<18} {value}" for name, value in facts.items() if value is not None)
        self.report(facts, "\n".join(lines))


def _contracts() -> dict[str, Any]:
    chain = Chain.current()
    return {
        "chain_id": chain.chain_id,
        "dev": chain.is_dev,
        "operator": chain.operator.address,
        **{each.name.lower(): each.address for each in Deployment.objects.order_by("pk")},
    }


def _status() -> dict[str, Any]:
    rpc_url = None
    with suppress(NodeDown):
        rpc_url = endpoint.published_url() if endpoint.is_dev() else endpoint.url()
    return {
        "rpc_url": rpc_url,
        **_contracts(),
        "purses": purse_switch.is_on(),
        "signing": guards.signing_stopped_at() is None,
        **health.status()._asdict(),
    }
