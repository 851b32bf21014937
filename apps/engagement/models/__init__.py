from apps.engagement.models.checkin import Bookmark
from apps.engagement.models.metrics import Farewell, LogCursor, Occasion, Visit
from apps.engagement.models.news import Channel, Message, Subscription, Topic
from apps.engagement.models.price_alerts import PriceAlert

__all__ = [
    "Bookmark",
    "Channel",
    "Farewell",
    "LogCursor",
    "Message",
    "Occasion",
    "PriceAlert",
    "Subscription",
    "Topic",
    "Visit",
]
