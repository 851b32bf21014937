from decimal import Decimal

WEI_PER_ETH = 10**18


def in_eth(wei: int) -> str:
    """To four figures, and never with an exponent."""
    return f"{Decimal(f'{wei / WEI_PER_ETH:.4g}'):f} ETH"


def exact_eth(wei: int) -> str:
    """Every digit, for an amount that someone must match."""
    whole, part = divmod(wei, WEI_PER_ETH)
    return f"{whole:,}.{part:018d}".rstrip("0").rstrip(".") + " ETH"
