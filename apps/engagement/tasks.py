from django.conf import settings

from apps.common.sweeps import sweep
from apps.engagement import price_alerts
from apps.engagement.mail import news, sending
from apps.engagement.metrics import occasions


@sweep(every=5)
def sweep_occasions() -> None:
    occasions.sweep()


@sweep(every=10, when=lambda: settings.SMTP_URL)
def sweep_mail() -> None:
    news.gather()
    sending.send_due()


@sweep(every=10)
def sweep_price_alerts() -> None:
    price_alerts.sweep()
