"""Whether owners may open on-chain purses. Those that are open carry on either way."""

from apps.chain import addresses, guards, usdc
from apps.chain.models import Chain
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal


def is_on() -> bool:
    return Chain.objects.filter(purses_enabled=True).exists()


def offers(venue: str) -> bool:
    """Of `addresses.VENUES`. The dev chain gets each when a purse first opts in to it."""
    return endpoint.is_dev() or bool(addresses.find(venue))


def enable() -> None:
    """The dev chain gets its practice market when the first purse is opened."""
    Chain.current()
    if not endpoint.is_dev():
        guards.check_real_money()
        for name in addresses.SETTINGS:
            if name not in addresses.VENUES:
                addresses.of(name)
    dues_address()
    Chain.objects.update(purses_enabled=True)


def disable() -> None:
    Chain.current()
    Chain.objects.update(purses_enabled=False)


def dues_address() -> str:
    """Where purses pay for rent, thought and gas."""
    if address := addresses.from_setting("DUES_ADDRESS"):
        return address
    if usdc.is_practice():
        return Chain.current().operator.address
    raise Refusal("Set BARDO_DUES_ADDRESS to a wallet of yours, for purses to pay their rent to.")
