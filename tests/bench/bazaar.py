"""What each act in the Bazaar costs: gas, and the CPU time from asking to seeing it in the rows."""

import os
import statistics

import django

from tests.bench.minting import cpu_seconds
from tests.bench.report import Report

ETH = 10**18
HOUR = 3600


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from tests.fixtures.chain import running_dev_chain

    call_command("migrate", verbosity=0)
    report = Report()
    with running_dev_chain() as node:
        measure(report, node)
    return report.passed


def measure(report, node):
    from apps.chain.sending import dispatcher, fees, signer
    from apps.chain.wallets import create_wallet
    from apps.nfts import sales
    from tests.chain.helpers import mint
    from tests.nfts.sales.market import Market

    market = Market(node)
    artist, ann, bob = (create_wallet() for _ in range(3))
    mint(1, artist.address)
    seconds, gases = [], []

    def do(name, wallet, act, *arguments):
        began = cpu_seconds(node)
        calls = market.calls(wallet.address, act, *arguments)
        sent = sales.deliver(sales.send(key=name, wallet=wallet, calls=calls, funded=True))
        seconds.append(cpu_seconds(node) - began)
        assert sent.state == "done", sent.trouble
        gases.append(sent.transactions.get(hash=sent.hash).gas_cost_wei // fees.DEV_GAS_PRICE_WEI)
        report.note(f"gas to {name}", gases[-1])

    do("offer", ann, sales.offer, ETH)
    market.wait(HOUR)
    do("cancel an offer", ann, sales.cancel_offer)
    do("offer again", ann, sales.offer, ETH)
    do("accept an offer", artist, sales.accept_offer, ETH)
    do("set a price", ann, sales.set_price, ETH)
    do("buy", bob, sales.buy, ETH)
    do("open a reserve auction", bob, sales.start_reserve_auction, ETH, HOUR)
    do("bid first", ann, sales.bid, ETH)
    do("outbid", artist, sales.bid, 2 * ETH)
    market.wait(HOUR)
    do("settle", ann, sales.settle)
    five = {create_wallet().address: 20 for _ in range(5)}
    terms = (ETH, HOUR, sales.now() + 1, five)
    do("schedule with five payees", artist, sales.start_scheduled_auction, *terms)
    market.wait(1)
    do("bid", ann, sales.bid, ETH)
    market.wait(HOUR)
    do("settle with five new payees", ann, sales.settle)
    report.note("a funded act, median CPU with anvil's", f"{statistics.median(seconds):.2f} s")
    dearest, allowance = signer.with_margin(max(gases)), dispatcher.GAS_ALLOWANCE
    report.check("the dearest call, with margin", dearest, dearest <= allowance, f"<= {allowance}")


if __name__ == "__main__":
    raise SystemExit(not main())
