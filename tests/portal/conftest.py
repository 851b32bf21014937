from types import SimpleNamespace

import pytest
from django.test import Client

from apps.accounts.models import User
from apps.golems.intents import settle
from apps.golems.mind.protocol.letters import MintFailed
from apps.golems.models import Golem, Intent
from tests.fixtures.cached_worlds import cached_world
from tests.fixtures.chain import running_dev_chain
from tests.fixtures.commons import live_together
from tests.fixtures.golems import begin_world, hatch, person, retire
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


def live_a_lineage():
    begin_world()
    owner = person()
    person("stranger", is_staff=True, is_superuser=True)
    parent = hatch(HOSTILE_NAME, owner, mortality={"immortal": True})
    live_together(60)
    hatch("Heir", owner, retire(parent), mortality={"immortal": True})
    live_together(8)
    # Rendering takes seconds, so each Golem mints only its first token of each kind.
    mints = Intent.objects.filter(kind="mint").order_by("-pk")
    firsts = {(each.golem_id, each.payload["occasion"]): each.pk for each in mints}
    for intent in mints.exclude(pk__in=firsts.values()):
        settle(intent, MintFailed(key=intent.key, reason="it is not needed here"))
    run_errands()


@pytest.fixture(scope="module")
def _lineage(django_db_setup, django_db_blocker):
    with cached_world(live_a_lineage, django_db_blocker, running_dev_chain()):
        yield


@pytest.fixture
def lineage(_lineage, db):
    """A dead Golem that dreamed and traded, its living heir, and their tokens. Lived once."""
    parent, heir = Golem.objects.order_by("pk")
    return SimpleNamespace(
        parent=parent,
        heir=heir,
        owner=client_of(parent.owner),
        stranger=client_of(User.objects.get(username="stranger")),
        visitor=Client(),
    )
