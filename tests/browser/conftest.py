from tests.fixtures.browser import browser, page
from tests.fixtures.chain import dev_chain
from tests.fixtures.player import site

__all__ = ["browser", "dev_chain", "page", "site"]
