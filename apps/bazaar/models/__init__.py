from apps.bazaar.models.collectors import FollowedWallet, NoticeMark, Order, PracticeWallet
from apps.bazaar.models.golems import Estate, NewsCursor, Watch

__all__ = [
    "Estate",
    "FollowedWallet",
    "NewsCursor",
    "NoticeMark",
    "Order",
    "PracticeWallet",
    "Watch",
]
