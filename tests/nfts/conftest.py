import pytest
from django.db import transaction

from apps.nfts import minting
from apps.nfts.models import Token
from tests.fixtures.chain import (  # noqa: F401
    bare_node,
    dev_chain,
    public_chain,
    running_dev_chain,
    undone,
)
from tests.fixtures.golems import begin_world, hatch


@pytest.fixture(scope="module")
def _birth_token(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain():
        begin_world()
        golem = hatch()
        minting.sweep()
        yield golem.tokens.get()
        transaction.set_rollback(True)


@pytest.fixture
def token(_birth_token, db):
    """A real Birth NFT on a running dev chain, minted once for the whole module."""
    return Token.objects.get(pk=_birth_token.pk)
