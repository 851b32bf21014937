from tests.fixtures.household import _household, _newborn, household, people  # noqa: F401
from tests.fixtures.mail import mailbox  # noqa: F401
from tests.fixtures.news import _certificate, certified, resolver, services  # noqa: F401
