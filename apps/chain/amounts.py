from decimal import Decimal

WEI_PER_ETH = 10**18


def in_eth(wei: int) -> str:
    """To four figures, and never with an exponent."""
    return f"{Decimal(f'{wei / WEI_PER_ETH:.4g}'):f} ETH"
