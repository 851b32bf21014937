from apps.common.sweeps import sweep
from apps.engagement import price_alerts
from apps.engagement.metrics import occasions
from apps.engagement.news import dispatching, gathering


@sweep(every=5)
def sweep_occasions() -> None:
    occasions.sweep()


@sweep(every=10)
def sweep_news() -> None:
    price_alerts.sweep()
    gathering.sweep()


# No oftener, since a Telegram group takes 20 messages a minute.
@sweep(every=3)
def sweep_outbox() -> None:
    dispatching.send_due()
