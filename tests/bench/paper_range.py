"""A paper range against Uniswap's bytecode, given the same swaps."""

import os
import sys

import django

from tests.bench.report import Report

MOST_GAP = 0.001
SHARES = (0.0001, 0.25)
# How far the price goes, the minutes between rows, and whether there are round trips too.
CASES = {
    "inside its bounds": (0.8, 60, False),
    "inside its bounds, with round trips": (0.5, 60, True),
    "across its bounds, a row a minute": (2, 1, False),
    "across its bounds, a row an hour": (2, 60, False),
    "across its bounds, with round trips, a row a minute": (2, 1, True),
    "across its bounds, with round trips, a row an hour": (2, 60, True),
}


def measure(report, node):
    from apps.chain import addresses, practice_market, setup, uniswap
    from apps.chain.models import Chain
    from apps.common.errors import Refusal
    from tests.purses.paper_range import Case, compare, worst_gap

    try:
        setup.prepare_chain()
    except Refusal:
        node.call("anvil_setBalance", Chain.current().operator.address, hex(10**20))
    setup.prepare_chain()
    practice_market.deploy(practice=True)
    for venue in addresses.VENUES:
        practice_market.deploy_venue(venue)
    for name, (reach, row_every, round_trips) in CASES.items():
        for share in SHARES:
            case = Case(share, reach, 60, row_every, round_trips)
            paper, chain, crossings = compare(node, uniswap.Pool.find(), case)
            put_in, holdings, fees = map(worst_gap, paper, chain)
            held = max(put_in, holdings)
            said = f"holdings {held:.4%}, fees {fees:.4%}, {crossings} crossings"
            if round_trips and crossings:
                # No candle or row says whether a round trip was made inside the bounds.
                report.note(f"{name}, {share:.2%} of the pool", said)
                continue
            report.check(
                f"{name}, {share:.2%} of the pool", said, max(held, fees) < MOST_GAP, "0.1%"
            )


def main():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "BARDO_GAS_CAP_ETH": "5"}
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    from tests.fixtures.chain import start_plain_anvil

    call_command("migrate", verbosity=0)
    report, node = Report(), start_plain_anvil("--cache-path", str(settings.HOME.folder("anvil")))
    try:
        settings.RPC_URL = node.url
        measure(report, node)
    finally:
        node.kill()
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
