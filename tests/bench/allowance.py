"""What a portal asks of a free provider: while idle, with a quiet purse, and in catching up.

The idle hours are simulated: the clock is moved by hand, and a block is mined for each 2 s.
"""

import os
import sys
import time
from datetime import timedelta
from unittest.mock import patch

import django

from tests.bench.report import Report

# Alchemy's compute units.
UNITS = {
    "eth_chainId": 10,
    "eth_blockNumber": 10,
    "eth_getBlockByNumber": 16,
    "eth_getBalance": 19,
    "eth_call": 26,
    "eth_getLogs": 75,
}
FREE_UNITS, MONTH_SECONDS = 30e6, 30 * 86_400
IDLE_SECONDS = 3600


def idle(node, proxy):
    """Requests and compute units in a month, after the close watch on recent work has lapsed."""
    from django.utils import timezone

    from apps.chain import tasks
    from apps.purses.tasks import sweep_purses

    now = timezone.now()
    with patch("django.utils.timezone.now", lambda: now):
        for seconds in (900, IDLE_SECONDS):
            proxy.asked.clear()
            for _ in range(seconds // 2):
                now += timedelta(seconds=2)
                node.call("evm_mine")
                for sweep in (tasks.sweep_chain, tasks.sweep_dispatches, sweep_purses):
                    sweep()
    months = IDLE_SECONDS / MONTH_SECONDS
    units = sum(UNITS[method] * times for method, times in proxy.asked.items())
    return proxy.asked.total() / months, units / months


def measure(report, node, proxy):
    from apps.chain import practice_market, purse_switch, setup, sync
    from apps.chain.models import Bookmark, Chain
    from apps.chain.rpc.endpoint import NodeDown
    from apps.common.errors import Refusal
    from tests.purses.conftest import go_live
    from tests.purses.helpers import open_purse, owner, serve_out

    go_live()
    try:
        setup.prepare_chain()
    except Refusal:
        node.call("anvil_setBalance", Chain.current().operator.address, hex(10**19))
    setup.prepare_chain()
    practice_market.deploy(practice=True)
    proxy.most_blocks, proxy.per_second = 10, 25
    node.call("anvil_mine", hex(2000))
    proxy.asked.clear()
    began = time.monotonic()
    while Bookmark.newest_number() < node.w3.eth.block_number:
        try:
            sync.sync()
        except NodeDown:
            time.sleep(2)
    seconds, refused = time.monotonic() - began, proxy.felt["per_second"]
    asked = f"{proxy.asked.total()} requests, {refused} of them refused as too fast"
    report.check("2,000 blocks caught up", f"{seconds:.0f} s, {asked}", refused, "some refused")

    proxy.per_second = None
    for name in ("idle", "idle with a purse"):
        if "purse" in name:
            Chain.objects.update(seen_at=None)  # the last simulated hour ended in the future
            purse_switch.enable()
            serve_out(open_purse(owner()))
        asked, units = idle(node, proxy)
        said = f"{asked:,.0f} requests, {units / 1e6:.1f} million units"
        report.check(f"a month {name}", said, units < FREE_UNITS, "under 30 million")


def main():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "BARDO_GAS_CAP_ETH": "5"}
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    from tests.fixtures.chain import start_plain_anvil
    from tests.fixtures.provider import provider

    call_command("migrate", verbosity=0)
    report, node = Report(), start_plain_anvil("--cache-path", str(settings.HOME.folder("anvil")))
    try:
        with provider(node.url) as proxy:
            settings.RPC_URL = proxy.url
            measure(report, node, proxy)
    finally:
        node.kill()
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
