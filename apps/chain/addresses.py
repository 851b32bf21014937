"""Where the money's contracts are: as the environment names them, or as this home deployed them."""

from django.conf import settings

from apps.chain.calls import read_address
from apps.chain.models import (
    FACTORY,
    MANAGER,
    QUOTER,
    ROUTER,
    USDC,
    VAULT,
    WETH,
    Deployment,
    Transaction,
)
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal

SETTINGS = {
    USDC: "USDC_ADDRESS",
    WETH: "WETH_ADDRESS",
    FACTORY: "UNISWAP_FACTORY",
    ROUTER: "UNISWAP_ROUTER",
    QUOTER: "UNISWAP_QUOTER",
    VAULT: "VAULT_ADDRESS",
    MANAGER: "UNISWAP_POSITIONS",
}
# A purse can do without these.
VENUES = (VAULT, MANAGER)


def from_setting(setting: str) -> str:
    """Empty if it is not set. No other chain's address means anything on the dev chain."""
    text = "" if endpoint.is_dev() else getattr(settings, setting)
    try:
        return text and read_address(text)
    except Refusal as refusal:
        raise Refusal(f"BARDO_{setting} is {text!r}. {refusal}") from None


def given(name: str) -> str:
    return from_setting(SETTINGS[name]) if name in SETTINGS else ""


def find(name: str) -> str:
    """Empty if this portal has no such contract."""
    ours = Deployment.objects.filter(name=name, transaction__state=Transaction.State.MINED)
    return given(name) or ours.values_list("address", flat=True).first() or ""


def of(name: str) -> str:
    if address := find(name):
        return address
    remedy = f"set BARDO_{SETTINGS[name]}, or " if name in SETTINGS else ""
    raise Refusal(f"This portal has no {name} contract: {remedy}see `bardo chain deploy --help`.")
