from tests.fixtures.chain import bare_node, dev_chain, public_chain, undone  # noqa: F401
