"""The Bazaar's fixed terms, which are SuperRare's. contracts/Bazaar.sol enforces them."""

FEE_PERCENT = 3
COMMISSION_PERCENT = 15
STEP_PERCENT = 10
OFFER_LOCK_SECONDS = 5 * 60
EXTENSION_SECONDS = 15 * 60
LONGEST_AUCTION_SECONDS = 7 * 24 * 3600
MOST_PAYEES = 5
LONGEST_COMMENT_BYTES = 1000


def with_fee(amount_wei: int) -> int:
    """What a buyer sends."""
    return amount_wei + amount_wei * FEE_PERCENT // 100


def least_over(amount_wei: int) -> int:
    """The least bid or offer that displaces one of this amount."""
    return max(1, amount_wei + amount_wei * STEP_PERCENT // 100)
