from eth_account import Account

from apps.chain import contracts, sync
from apps.chain.models import Chain
from apps.chain.sending import outbox

ALICE, BOB = (Account.from_key(bytes([n]) * 32).address for n in (1, 2))


def series():
    return contracts.deployed(contracts.SERIES).functions


def sign_mint(token_id, creator=ALICE, key=None):
    return outbox.sign(
        key=key or f"test:{token_id}",
        wallet=Chain.current().operator,
        to=contracts.address_of(contracts.SERIES),
        data=contracts.encode_call(
            contracts.SERIES, "mint", token_id, creator, 1000, f"ipfs://{token_id}"
        ),
    )


def mint(token_id, creator=ALICE):
    act = sign_mint(token_id, creator)
    sync.wait_for(act, seconds=10)
    assert act.state == "mined"
    return act


def transfer(node, token_id, sender=ALICE, receiver=BOB):
    """Behind the portal's back."""
    address = contracts.address_of(contracts.SERIES)
    contract = node.w3.eth.contract(address, abi=contracts.factory(contracts.SERIES).abi)
    return node.send_as(sender, contract.functions.transferFrom(sender, receiver, token_id))
