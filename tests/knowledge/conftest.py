from types import SimpleNamespace

import pytest
from django.db import transaction

from apps.knowledge.models import Listing
from tests.fixtures.chain import bare_node, dev_chain, proxy, public_chain, running_dev_chain
from tests.fixtures.knowledge import open_stall

__all__ = ["bare_node", "dev_chain", "proxy", "public_chain"]


@pytest.fixture(scope="module")
def _node(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain() as node:
        open_stall()
        yield node
        transaction.set_rollback(True)


@pytest.fixture
def stall(_node, db):
    """The chain is rolled back with the database."""
    snapshot = _node.call("evm_snapshot")
    listing, other = Listing.objects.order_by("pk")
    yield SimpleNamespace(node=_node, seller=listing.seller, listing=listing, other=other)
    _node.call("evm_revert", snapshot)
