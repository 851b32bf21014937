import pytest

from tests.fixtures.api import Program, key_for
from tests.fixtures.household import _household, _newborn, household, people  # noqa: F401


@pytest.fixture
def program(people):  # noqa: F811
    return Program(key_for(people.golem.owner))
