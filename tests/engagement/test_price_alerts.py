"""Price alerts, over the recorded prices."""

from decimal import Decimal

import pytest

from apps.common.errors import Refusal
from apps.engagement import price_alerts
from apps.engagement.models import PriceAlert
from apps.market import clock, history
from apps.market.candles import closed_by
from apps.market.sources import open_prices


def coming_closes(minutes):
    prices = open_prices("demo")
    lived = closed_by(prices, clock.now())
    return {candle.closes_at: candle.close for candle in prices[lived : lived + minutes]}


def test_an_alert_is_met_by_the_first_candle_that_closes_past_it(people):
    owner, closes, now = people.golem.owner, coming_closes(600), history.latest().close
    low, high = min(closes.values()), max(closes.values())
    assert low < now < high
    for price in ((now + high) / 2, (now + low) / 2, high, low, high + 50):
        price_alerts.add(owner, Decimal(f"{price:.2f}"))
    price_alerts.sweep()
    assert not PriceAlert.objects.exclude(met_at=None).exists()  # nothing is seen ahead

    for hour in range(10):
        clock.step(3600)
        if hour % 4 == 1:
            price_alerts.sweep()

    for alert in PriceAlert.objects.all():
        sign = 1 if alert.direction == "above" else -1
        past = ((at, c) for at, c in closes.items() if sign * (c - float(alert.price)) > 0)
        assert (alert.met_at, alert.met_price) == next(past, (None, None))
    assert PriceAlert.objects.filter(was_replayed=True).count() == 2


@pytest.mark.parametrize(
    ("price", "direction", "complaint"),
    [
        ("5", "above", "already above \\$5: it is at"),
        ("900000", "below", "already below \\$900,000"),
        ("0", "", "Give a price"),
        ("1e30", "", "Give a price"),
        ("NaN", "", "Give a price"),
        ("5", "sideways", "above a price, or below"),
    ],
)
def test_an_alert_that_makes_no_sense_is_refused(people, price, direction, complaint):
    with pytest.raises(Refusal, match=complaint):
        price_alerts.add(people.golem.owner, Decimal(price), direction)


def test_alerts_are_limited_and_a_repeat_is_not_another(people):
    owner = people.golem.owner
    alerts = [price_alerts.add(owner, Decimal(n + 1)) for n in range(price_alerts.MOST_WAITING)]

    assert price_alerts.add(owner, Decimal("1.001"), "below") == alerts[0]
    with pytest.raises(Refusal, match="Remove one first"):
        price_alerts.add(owner, Decimal(99))
    price_alerts.remove(owner, alerts[0].pk)
    assert str(price_alerts.add(owner, Decimal("99.5"))) == "ETH below $99.50"
