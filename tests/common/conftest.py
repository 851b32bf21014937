from tests.fixtures.household import _newborn, people  # noqa: F401
