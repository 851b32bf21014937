from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client

from apps.golems.intents import settle
from apps.golems.mind import MintFailed
from apps.golems.models import Golem, Intent
from tests.fixtures.chain import running_dev_chain
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire
from tests.fixtures.world import run_errands

HOSTILE_NAME = "<img src=x onerror=alert(1)>"


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def people(db):
    """A world with one newborn Golem, and a browser for each kind of person."""
    begin_world()
    owner = person()
    return SimpleNamespace(
        golem=hatch(owner=owner),
        owner=client_of(owner),
        stranger=client_of(person("stranger", is_staff=True, is_superuser=True)),
        visitor=Client(),
    )


@pytest.fixture(scope="module")
def _lineage(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain():
        begin_world()
        owner = person()
        parent = hatch(HOSTILE_NAME, owner, mortality={"immortal": True})
        live_for(60)
        heir = hatch("Heir", owner, retire(parent), mortality={"immortal": True})
        live_for(8)
        # Rendering takes seconds, so each Golem mints only its first token of each kind.
        mints = Intent.objects.filter(kind="mint").order_by("-pk")
        firsts = {(each.golem_id, each.payload["occasion"]): each.pk for each in mints}
        for intent in mints.exclude(pk__in=firsts.values()):
            settle(intent, MintFailed(key=intent.key, reason="it is not needed here"))
        run_errands()
        yield owner, person("stranger", is_staff=True, is_superuser=True), parent.pk, heir.pk
        transaction.set_rollback(True)


@pytest.fixture
def lineage(_lineage, db):
    """A dead Golem that dreamed and traded, its living heir, and their tokens. Lived once."""
    owner, stranger, parent_id, heir_id = _lineage
    return SimpleNamespace(
        parent=Golem.objects.get(pk=parent_id),
        heir=Golem.objects.get(pk=heir_id),
        owner=client_of(owner),
        stranger=client_of(stranger),
        visitor=Client(),
    )
