"""Several Golems, real prices, a real chain and no script: how often does each thing arise?"""

import os
import sys
import time
from collections import Counter
from unittest.mock import patch

import django

from tests.bench.report import Report

GOLEMS = 4
DAYS = 12
SWITCHES = {"self_appraisal": {"allow_bids": True, "allow_burns": True}}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from apps.golems.models import Golem, Intent, Record
    from apps.nfts.models import Token
    from apps.nfts.sales import MarketEvent, Payment
    from tests.fixtures.chain import running_dev_chain
    from tests.fixtures.golems import begin_world, hatch, person
    from tests.fixtures.world import run_world

    report = Report()
    call_command("migrate", verbosity=0)
    with running_dev_chain():
        begin_world()
        for number in range(1, GOLEMS + 1):
            # A Golem's seed comes from its wallet, so fixed keys make the world repeat.
            with patch("apps.chain.wallets.secrets.token_bytes", return_value=bytes([number]) * 32):
                hatch(f"Golem {number}", person(f"owner{number}"), oneirography=SWITCHES)
        began = time.monotonic()
        for day in range(1, DAYS + 1):
            run_world(24)
            minted = Token.objects.count()
            print(f"day {day}: {minted} tokens, {time.monotonic() - began:.0f} s", file=sys.stderr)

        wallets = Golem.objects.values("wallet__address")
        between = MarketEvent.objects.filter(
            kind__in=MarketEvent.SALES, actor__in=wallets, counterparty__in=wallets
        )
        self_bids = Record.objects.filter(kind="bid", data__own_work=True)
        report.note(
            "world", f"{GOLEMS} Golems for {DAYS} days, {Golem.objects.living().count()} left"
        )
        for name, rows in {
            "dream tokens": Token.objects.minted().filter(occasion="dream"),
            "ratings": Record.objects.filter(kind="rating"),
            "ratings published on chain": MarketEvent.objects.filter(kind="revised"),
            "sales between Golems": between,
            "self-bids": self_bids.exclude(data__status__in=["sent", "failed"]),
            "burn proposals": Record.objects.filter(kind="decision", data__action="burn"),
        }.items():
            report.check(name, rows.count(), rows.exists(), "some")
        report.note("royalties paid", Payment.objects.filter(reason="royalty").count())
        report.note("intents", dict(Counter(Intent.objects.values_list("kind", flat=True))))
        failures = Golem.objects.filter(inbox__kind="act_failed").values_list("inbox__data__reason")
        report.note("acts that fell through", dict(Counter(reason for (reason,) in failures)))
        call_command("audit", "--replay")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
