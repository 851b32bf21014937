from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from apps.golems.intents import settle
from apps.golems.mind.protocol.letters import Minted
from apps.golems.models import Golem, Intent
from tests.fixtures.cached_worlds import cached_world
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire
from tests.portal.conftest import client_of
from tests.voice.model_server import model  # noqa: F401


def number_the_tokens():
    for mint in Intent.objects.filter(kind="mint", status="pending"):
        settle(mint, Minted(key=mint.key, token_id=mint.pk))


def live_a_family():
    begin_world()
    owner = person()
    parent = hatch("Ash", owner)
    live_for(2)
    settings = {
        "strategy": {"shadow_trades": 1, "informed": False},
        "mortality": {"immortal": True},
    }
    hatch("Ember", owner, retire(parent), **settings)
    for _ in range(10):
        live_for(5)
        number_the_tokens()
    hatch("Spark", owner)


@pytest.fixture(scope="module")
def _family(django_db_setup, django_db_blocker):
    with cached_world(live_a_family, django_db_blocker, nullcontext()):
        yield


@pytest.fixture
def family(_family, db):
    """A dead founder, its heir that has traded, dreamed and painted, and a newborn."""
    cache.clear()
    dead, golem, newborn = Golem.objects.with_vitals().order_by("pk")
    return SimpleNamespace(dead=dead, golem=golem, newborn=newborn, owner=client_of(golem.owner))
