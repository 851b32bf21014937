"""The calls that put a purse's USDC into its vault, and take it out."""

from apps.chain import practice_vault
from apps.chain.calls import Call
from apps.chain.models import Priority
from apps.chain.rpc import access
from apps.chain.sending import signer
from apps.chain.vault import Vault
from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import HOUR
from apps.purses import gas
from apps.purses.models import Purse
from apps.purses.orders import allowances, checks

# So many fewer shares are asked for than the amount would buy, since interest raises their price.
INTEREST_MARGIN_BPS = 1


def prepare_lending(purse: Purse, most: int) -> Call | None:
    vault, holder = Vault(purse.vault_token), purse.wallet.address
    practice_vault.pay_interest(vault.address, after_seconds=HOUR)
    with access.ready():
        vault.check_asset(purse.usdc_token)
        if not (amount := min(most, vault.room_for(holder))):
            raise Refusal("The vault takes nothing now: it is full or paused.")
        shares = vault.shares_for(amount)
        # An entry fee would do this. So would a gift to an empty vault, by rounding.
        if (value := vault.worth(shares)) < checks.less_slippage(amount):
            raise Refusal(
                f"The vault would give shares worth {words.dollars(value)} for"
                f" {words.dollars(amount)}."
            )
    checks.check_worth_its_gas(amount, gas.LENDING)
    if gas.top_up(purse, gas.LENDING):
        return None
    # The room under a cap shrinks with every block, and a new allowance would never catch up.
    allowed = allowances.of(purse, purse.usdc_token, vault.address)
    if not checks.less_slippage(allowed) <= amount <= allowed <= most:
        allowances.set_to(purse, purse.usdc_token, vault.address, amount)
        return None
    return vault.mint(shares - shares * INTEREST_MARGIN_BPS // 10_000, holder)


def prepare_recall(purse: Purse, most: int | None, *, insist: bool = True) -> Call | None:
    """Of as much as the vault will give, up to `most`."""
    call, _ = recall(purse, most)
    most_gas = gas.needed_by(purse, call)
    return None if gas.top_up(purse, most_gas, Priority.ESSENTIAL, insist=insist) else call


def recall(purse: Purse, most: int | None) -> tuple[Call, int]:
    """A call that would work now, and the USDC that it would bring."""
    if not purse.shares:
        raise Refusal("Nothing is lent.")
    vault, holder = Vault(purse.vault_token), purse.wallet.address
    practice_vault.pay_interest(vault.address, after_seconds=HOUR)
    with access.ready():
        shares = purse.shares if most is None else min(purse.shares, vault.shares_to_get(most))
        # Tried first, since some vaults understate `maxRedeem`, which would leave dust behind.
        is_short = signer.would_revert(purse.wallet, vault.redeem(shares, holder))
        if is_short:
            shares = min(shares, vault.redeemable_by(holder))
        call, value = vault.redeem(shares, holder), vault.worth(shares)
        if not value or (is_short and signer.would_revert(purse.wallet, call)):
            raise Refusal("The vault gives nothing back now: it is lent out or paused.")
        if (proceeds := vault.proceeds_of(shares)) < checks.less_slippage(value):
            raise Refusal(f"The vault would keep {words.percent(1 - proceeds / value)} as a fee.")
    if is_short and gas.cost(gas.needed_by(purse, call)) > proceeds:
        raise Refusal(f"The vault gives back only {words.dollars(proceeds)}, less than the gas.")
    return call, proceeds
