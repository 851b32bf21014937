"""Lives a Golem, tick by tick, until it regrets two dreams and has a third for sale.

`tests.bench.collecting` runs this in a BARDO_HOME of its own, and carries on from there.
"""

import os
import random
from unittest.mock import patch

import django

SEED = 1
# A poor, anxious thinker tests its beliefs soonest.
TEMPER = {
    "funding": 25,
    "heartbeat": {"base_deliberation_threshold": 0.1, "base_interval_seconds": 30},
    "safety": {"max_daily_spend_usd": 20},
    "oneirography": {"self_appraisal": {"allow_bids": True, "allow_burns": True}},
}


def seed():
    from django.core.management import call_command

    from apps.chain import wallets
    from apps.golems import inbox, stored_records
    from apps.golems.mind.protocol.letters import Feed
    from apps.golems.mind.protocol.records import Decision
    from apps.nfts import sales
    from tests.fixtures.chain import running_dev_chain
    from tests.fixtures.commons import choose
    from tests.fixtures.golems import begin_world, hatch, person
    from tests.fixtures.world import run_world

    call_command("migrate", verbosity=0)
    with running_dev_chain():
        begin_world()
        owner = person()
        with patch.object(wallets.secrets, "token_bytes", random.Random(SEED).randbytes):
            golem = hatch("Ember", owner, **TEMPER)
        choose(golem, shares_dreams=True)

        def regrets_two():
            return (
                stored_records.rows(golem.pk, Decision, action="burn", status="pending").count()
                >= 2
            )

        def sells_one():
            return sales.Standing.objects.for_sale(sales.now()).exists()

        assert run_world(10 * 24, until=regrets_two), "it never regretted two dreams at once"
        inbox.post(golem.pk, Feed(amount=100_000_000))
        run_world(1)
        assert run_world(48, until=sells_one), "it has nothing for sale"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "bardo_portal.settings"
    django.setup()
    seed()
