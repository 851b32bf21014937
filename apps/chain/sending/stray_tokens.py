"""Sending on a token that reached one of the portal's wallets by mistake."""

from web3 import Web3
from web3.exceptions import ContractLogicError

from apps.chain import contracts
from apps.chain.calls import Call
from apps.chain.models import Wallet
from apps.chain.rpc import access
from apps.chain.sending import signer
from apps.common.errors import Refusal

# Anyone can write a token, and this wallet pays for whatever its code does.
MOST_GAS = 300_000


def transfer(wallet: Wallet, token: str, *, to: str, token_id: int | None = None) -> Call:
    """All of an ERC-20, or one ERC-721. Raises `Refusal` unless the call would work."""
    with access.ready() as w3:
        if not w3.eth.get_code(Web3.to_checksum_address(token)):
            raise Refusal(f"This chain has no contract at {token}.")
        try:
            held = contracts.read_number(token, "balanceOf(address)", wallet.address)
        except (ContractLogicError, contracts.NoAnswer):
            raise Refusal(f"The contract at {token} is not an ERC-20 or ERC-721 token.") from None
    if not held:
        raise Refusal(f"The wallet holds none of the token at {token}.")
    purpose = "Return a stray token"
    if token_id is None:
        call = Call.of(token, "transfer(address,uint256)", to, held, purpose=purpose)
    else:
        signature = "transferFrom(address,address,uint256)"
        call = Call.of(token, signature, wallet.address, to, token_id, purpose=purpose)
    try:
        gas = signer.try_call(wallet, call)
    except signer.Reverts as refusal:
        hint = " If it is an NFT, give its id." if token_id is None else ""
        raise Refusal(f"That token refuses the transfer ({refusal.reason}).{hint}") from None
    if gas > MOST_GAS:
        raise Refusal(f"That token's transfer takes {gas:,} gas, and the limit is {MOST_GAS:,}.")
    return call
