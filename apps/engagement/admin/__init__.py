from apps.engagement.admin import checkin, metrics, news, price_alerts

__all__ = ["checkin", "metrics", "news", "price_alerts"]
