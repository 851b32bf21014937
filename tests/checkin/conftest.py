from tests.fixtures.household import _household, household  # noqa: F401
