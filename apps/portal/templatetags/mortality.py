"""What a decaying page shows in its margins."""

from django import template

from apps.golems.mind.protocol import words
from apps.golems.models import Golem

register = template.Library()


@register.simple_tag
def fading_money(golem: Golem) -> str:
    """What drifts in the margins: its balance, what it spends in a day, and each cost so far."""
    vitals = golem.vitals
    costs = (f"−{words.dollars(cost)}" for cost in vitals.costs.values() if cost)
    return " ".join(
        (words.dollars(vitals.balance), f"−{words.dollars(vitals.burn_per_day)}", *costs)
    )
