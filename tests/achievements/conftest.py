import pytest

from apps.accounts.models import User
from tests.achievements.scribe import Scribe, earned


@pytest.fixture
def it(db):
    """A newborn Golem whose log the test writes."""
    return Scribe(User.objects.create(username="owner"), [])


@pytest.fixture
def read(it):
    """Writes down all that the test's Golems have done, reads it, and gives what is earned."""

    def read():
        for scribe in it.kept:
            scribe.flush()
        return earned(it.golem.owner)

    return read
