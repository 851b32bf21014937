from apps.engagement.admin import checkin, mail, metrics

__all__ = ["checkin", "mail", "metrics"]
