"""An ERC-4626 vault of USDC: what it says, and the calls that go in and out of it."""

from typing import Any, NamedTuple

from web3 import Web3
from web3.exceptions import ContractLogicError
from web3.types import BlockIdentifier

from apps.chain import contracts
from apps.chain.calls import Call
from apps.common.errors import Refusal


class Unanswered(Refusal):
    """Someone else's contract may be paused, or upgraded to anything."""


class Vault(NamedTuple):
    """Use it inside `access.ready()`. Each question may raise `Unanswered`."""

    address: str

    def check_asset(self, usdc: str) -> None:
        asset = Web3.to_checksum_address(f"{self._ask('asset()'):#042x}")
        if asset != usdc:
            raise Refusal(f"The vault at {self.address} holds {asset}, and not USDC.")

    def shares_of(self, holder: str, block: BlockIdentifier | None = None) -> int:
        return self._ask("balanceOf(address)", holder, block=block)

    def worth(self, shares: int, block: BlockIdentifier | None = None) -> int:
        """Before any fee for leaving."""
        return shares and self._ask("convertToAssets(uint256)", shares, block=block)

    def room_for(self, holder: str) -> int:
        return self._ask("maxDeposit(address)", holder)

    def shares_for(self, amount: int) -> int:
        return self._ask("previewDeposit(uint256)", amount)

    def redeemable_by(self, holder: str) -> int:
        return self._ask("maxRedeem(address)", holder)

    def shares_to_get(self, amount: int) -> int:
        return self._ask("previewWithdraw(uint256)", amount)

    def proceeds_of(self, shares: int) -> int:
        return self._ask("previewRedeem(uint256)", shares)

    def mint(self, shares: int, holder: str) -> Call:
        """Unlike `deposit`, it has a bound on its price: the allowance."""
        return Call.of(self.address, "mint(uint256,address)", shares, holder, purpose="Lend")

    def redeem(self, shares: int, holder: str) -> Call:
        signature = "redeem(uint256,address,address)"
        return Call.of(self.address, signature, shares, holder, holder, purpose="Recall")

    def _ask(self, signature: str, *arguments: Any, block: BlockIdentifier | None = None) -> int:
        try:
            return contracts.read_number(self.address, signature, *arguments, block=block)
        except (ContractLogicError, contracts.NoAnswer):
            name = signature.partition("(")[0]
            raise Unanswered(f"The vault at {self.address} does not answer {name}.") from None
