import json

import pytest
from django.db import transaction

from tests.chain.helpers import mint
from tests.fixtures.chain import running_dev_chain
from tests.nfts.sales.market import Market, helpers


@pytest.fixture(scope="module")
def _market(request, django_db_setup, django_db_blocker):
    superrare = getattr(request, "param", "ours") == "superrare"
    if superrare:
        real = json.loads(
            (request.getfixturevalue("shared") / "superrare/contracts.json").read_text()
        )
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain() as node:
        market = Market(node)
        if superrare:
            market.use_superrare(real)
        market.awkward = market.deploy(helpers()["Awkward"])
        for token_id in (1, 2):
            mint(token_id, market.artist)
        yield market
        transaction.set_rollback(True)


@pytest.fixture
def market(_market, db):
    """Tokens 1 and 2, held by their artist. What a test does to the chain is undone."""
    snapshot = _market.node.call("evm_snapshot")
    yield _market
    assert _market.node.call("evm_revert", snapshot)
