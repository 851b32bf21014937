from tests.fixtures.chain import bare_node, dev_chain, proxy, public_chain, undone  # noqa: F401
