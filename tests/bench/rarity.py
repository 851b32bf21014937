"""Each achievement's rarity, against the share of seeded owners who earn it.

`python -m tests.bench.rarity [DAYS]` lives up to 360 days. Each takes several seconds.
"""

import os
import sys
from collections import Counter, defaultdict

import django

from tests.bench.report import Report

DAYS = 200
# An owner who came later than this before the end has not had time enough.
LEAST_DAYS = 50
# The shares of owners that the specification gives to each rarity.
BANDS = {
    "common": (0.5, 1),
    "uncommon": (0.2, 0.5),
    "rare": (0.05, 0.2),
    "epic": (0.01, 0.05),
    "legendary": (0, 0.01),
}
# It asks nothing of a Golem, so its share would only be what we assumed of people.
UNMEASURED = {"death_scholar"}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from tests.bench.rarity_world import live
    from tests.fixtures.seeds import seeded_wallets

    days = int(sys.argv[1]) if sys.argv[1:] else DAYS
    call_command("migrate", verbosity=0)
    with seeded_wallets():
        live(days)
    return judge(days)


def earners(owner_ids):
    from apps.achievements import log_reader
    from apps.achievements.catalogue import CATALOGUE
    from apps.achievements.models import Unlock

    while log_reader.due():
        assert log_reader.sweep(), "a log could not be read"
    counts = Counter(Unlock.objects.filter(owner__in=owner_ids).values_list("key", flat=True))
    sold = tokens_collected()
    for each in CATALOGUE:
        if each.goal.measure == "collected":
            counts[each.key] = sum(len(sold[owner]) >= each.goal.need for owner in owner_ids)
    return counts


def tokens_collected():
    """By owner. The rule reads the chain's index, and this world has no chain."""
    from apps.events.models import GolemEvent
    from apps.golems.mind.protocol.events.art import Acquired
    from apps.golems.mind.protocol.events.life import TokenMinted
    from apps.golems.models import Golem

    golems, sold = Golem.objects.defer("rack").in_bulk(), defaultdict(set)
    minted = GolemEvent.objects.filter(type=TokenMinted.type)
    makers = {event.payload.token_id: golems[event.golem_id] for event in minted}
    for event in GolemEvent.objects.filter(type=Acquired.type):
        maker = makers.get(token_id := event.payload.token_id)
        lived = maker and (maker.is_alive or event.at < maker.died_at)
        if lived and maker.owner_id != golems[event.golem_id].owner_id:
            sold[maker.owner_id].add(token_id)
    return sold


def judge(days):
    """A label is wrong when its band lies wholly outside the share's 95% interval."""
    from apps.accounts.models import User
    from apps.achievements.catalogue import CATALOGUE
    from apps.golems.models import Golem
    from apps.world.lethe import wilson_lower_bound
    from tests.bench.rarity_world import DAYS_BETWEEN_ARRIVALS

    owners = (days - LEAST_DAYS) // DAYS_BETWEEN_ARRIVALS + 1
    owner_ids = list(User.objects.order_by("pk").values_list("pk", flat=True)[:owners])
    report, counts = Report(), earners(owner_ids)
    golems = Golem.objects.filter(owner__in=owner_ids).with_vitals()
    lived = sum(golem.vitals.age_seconds for golem in golems) / 86_400
    report.note("owners, Golems, days lived", f"{owners}, {len(golems)}, {lived:,.0f}")
    for each in CATALOGUE:
        if each.key in UNMEASURED:
            continue
        earned, (least, most) = counts[each.key], BANDS[each.rarity]
        low = wilson_lower_bound(earned, owners - earned)
        high = 1 - wilson_lower_bound(owners - earned, earned)
        report.check(
            each.name,
            f"{earned} of {owners}, or {low:.0%} to {high:.0%}",
            low <= most and least <= high,
            f"{each.rarity}, {least:.0%} to {most:.0%}",
        )
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
