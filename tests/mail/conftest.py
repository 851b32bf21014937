from tests.fixtures.household import _newborn, people  # noqa: F401
from tests.fixtures.mail import mailbox  # noqa: F401
