from apps.nfts.models.market import BazaarAccount, MarketEvent, Payment, Standing
from apps.nfts.models.tokens import IMAGE, PREVIEW, SNAPSHOT, Revision, Token, TokenQuerySet

__all__ = [
    "IMAGE",
    "PREVIEW",
    "SNAPSHOT",
    "BazaarAccount",
    "MarketEvent",
    "Payment",
    "Revision",
    "Standing",
    "Token",
    "TokenQuerySet",
]
