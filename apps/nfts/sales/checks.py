from apps.chain.amounts import WEI_PER_ETH, exact_eth
from apps.common.errors import Refusal
from apps.nfts.models import Standing

# Several times all the ether there is.
LARGEST_WEI = 10**9 * WEI_PER_ETH


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)


def check_amount(amount_wei: int) -> None:
    need(amount_wei > 0, "The amount must be more than nothing.")
    need(amount_wei <= LARGEST_WEI, f"The amount may be at most {exact_eth(LARGEST_WEI)}.")


def check_unburned(token: Standing) -> None:
    need(not token.is_burned, "This token has been burned.")
