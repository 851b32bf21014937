from apps.engagement.admin import checkin, mail, metrics, price_alerts

__all__ = ["checkin", "mail", "metrics", "price_alerts"]
