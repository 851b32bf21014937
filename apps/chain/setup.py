"""Getting a home's chain ready for use."""

import base64
import json
import logging
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import transaction
from web3 import Web3
from web3.types import Nonce
from web3.utils.address import get_create_address

from apps.chain import contracts, guards, sync
from apps.chain.dev import devchain
from apps.chain.indexing import confirmations
from apps.chain.models import BAZAAR, SERIES, USDC, Chain, Deployment, Priority, Transaction, Wallet
from apps.chain.rpc import access, endpoint, node
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import gas_budget, outbox
from apps.chain.wallets import create_wallet
from apps.common.errors import Refusal

logger = logging.getLogger(__name__)

START_SECONDS = 20
DEPLOY_SECONDS = 180

COLLECTION = {
    "name": "Bardo Golems",
    "symbol": "GOLEM",
    "description": "Moments from the lives of mortal trading agents. Each token carries its own"
    " sound, and the engine that plays it for ever.",
}


def prepare_chain() -> None:
    """Adopt the node, rebuild the dev chain, and deploy what is missing. Safe to repeat."""
    # Settings that cannot work are refused now, and not at the first mint.
    gas_budget.daily_cap_wei()
    confirmations.from_setting()
    endpoint.home_chain()
    _check_purses_keep_real_time()
    if endpoint.is_dev():
        _wait_for_anvil()
    _adopt_node()
    description = base64.b64encode(json.dumps(COLLECTION).encode()).decode()
    deploy(
        SERIES,
        COLLECTION["name"],
        COLLECTION["symbol"],
        f"data:application/json;base64,{description}",
    )
    deploy(BAZAAR, contracts.address_of(SERIES), Chain.current().operator.address)
    if endpoint.is_dev():
        deploy(USDC)


@contextmanager
def reachable_chain() -> Iterator[None]:
    """The running node or, while the portal is down, a private copy of the dev chain."""
    Chain.current()
    with own_node():
        with access.ready():
            pass
        yield


@contextmanager
def own_node() -> Iterator[None]:
    """Starts a private anvil if this home is on the dev chain, and the portal is down."""
    endpoint.home_chain()
    with _temporary_anvil() if endpoint.is_dev() and not _is_ours() else nullcontext():
        yield


def _check_purses_keep_real_time() -> None:
    """On a replay, they would pay real rent for hours that pass in seconds."""
    if endpoint.is_dev() or not Wallet.objects.filter(is_purse=True).exists():
        return
    if objection := next(guards.objections_to_the_clock(), None):
        raise Refusal(f"this home has on-chain purses, and {objection}")


def _adopt_node() -> None:
    w3 = node.connect()
    chain_id, head = w3.eth.chain_id, w3.eth.block_number
    endpoint.check_identity(chain_id)
    if not Chain.objects.exists():
        with transaction.atomic():
            Chain.objects.create(
                id=1,
                chain_id=chain_id,
                is_dev=endpoint.is_dev(),
                operator=create_wallet(),
                first_block=0 if endpoint.is_dev() else head,
            )


def deploy(name: str, *arguments: Any) -> None:
    operator = Chain.current().operator
    key = outbox.key_for_try(f"deploy:{name}")
    data = contracts.encode_deployment(name, *arguments)
    try:
        act = outbox.sign(key=key, wallet=operator, to="", data=data, priority=Priority.ESSENTIAL)
    except Refusal as refusal:
        raise Refusal(f"the {name} contract cannot be deployed: {refusal}") from refusal
    address = get_create_address(Web3.to_checksum_address(operator.address), Nonce(act.nonce))
    Deployment.objects.update_or_create(
        name=name, defaults={"address": address, "transaction": act}
    )
    if act.is_open and not endpoint.is_dev():
        logger.warning("Deploying the %s contract in transaction %s", name, act.hash)
    sync.wait_for(act, seconds=DEPLOY_SECONDS)
    if act.state != Transaction.State.MINED:
        raise Refusal(
            f"the {name} contract is not deployed: transaction {act.hash} is"
            f" {act.complaint or act.state}; start again to go on"
        )


def _is_ours() -> bool:
    try:
        return node.connect().eth.chain_id == endpoint.dev_chain_id()
    except NodeDown:
        return False


def _wait_for_anvil() -> None:
    endpoint.url()
    deadline = time.monotonic() + START_SECONDS
    while not _is_ours():
        if time.monotonic() > deadline:
            raise NodeDown(f"anvil did not start within {START_SECONDS} s")
        time.sleep(0.02)


@contextmanager
def _temporary_anvil() -> Iterator[None]:
    url = devchain.free_url()
    with subprocess.Popen(devchain.anvil_command(url)) as anvil, endpoint.borrow(url):
        try:
            _wait_for_anvil()
            yield
        finally:
            anvil.kill()
