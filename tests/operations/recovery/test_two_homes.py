"""One encrypted backup is restored twice, by the commands themselves."""

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from apps.chain.models import USDC
from apps.golems.mind import Config
from apps.golems.mind.protocol.terms import DOLLAR
from apps.operations.backups import encryption
from apps.purses import owner_actions
from tests.fixtures.portal import Portal
from tests.purses.conftest import _funded, _testnet, market  # noqa: F401
from tests.purses.helpers import OWNER, give

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="it saves in a transaction")

SETTINGS = ("RPC_URL", "GAS_CAP_ETH", "DUES_ADDRESS", "USDC_ADDRESS", "WETH_ADDRESS")


@pytest.mark.thorough
def test_the_second_copy_finds_the_newer_purse_and_stops_the_first(market, tmp_path):  # noqa: F811
    key, backup = tmp_path / "key", tmp_path / "portal.age"
    encryption.make_identity(key)
    recipient = encryption.identities(key)[0].to_public()
    call_command("backup", str(backup), "--recipient", str(recipient))
    newer = owner_actions.open_purse(
        owner=market.purse.owner, payout=OWNER, name="New", config=Config()
    )
    give(USDC, newer.wallet.address, 30 * DOLLAR)
    environment = {f"BARDO_{name}": getattr(settings, name) for name in SETTINGS}
    first, second = (Portal(tmp_path / name, **environment) for name in ("first", "second"))

    for copy in (first, second):
        assert "every other copy" in copy.run("restore", backup, "--identity", key).stdout
        assert copy.ask("recover")["found"] == {newer.wallet.address: OWNER}

    sent = market.node.w3.eth.block_number
    assert "has taken over" in first.run("chain", "sweep", "--to", OWNER).stderr
    assert market.node.w3.eth.block_number == sent
    assert second.ask("chain", "sweep", "--to", OWNER)["transactions"]
