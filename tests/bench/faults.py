"""A portal, with people using it, is broken again and again. Is anything lost?

Each stack runs in a mount namespace of its own, on a small tmpfs, so that its disk can really fill.
"""

import argparse
import logging
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import django
from django.conf import settings

from tests.bench.fault_kinds import IN_A_PAYMENT, Saboteur
from tests.bench.fault_provider import L1_FEE_WEI, public_chain
from tests.bench.report import Report
from tests.fixtures.portal import Portal, wait_until
from tests.fixtures.stack import running_stack

# The least faults on each. "public" is embedded too, on live prices and behind a provider.
STACKS = {"embedded": 100, "postgresql": 100, "public": 300}
PROCESSES = "web=1,heartbeat=2,render=1"
DISK = "768m"
MOST_AT_ONCE = 12
BETWEEN_BURSTS = 3 * 3600  # of world time
LONGEST_SECONDS = 1800
# These take a Golem days, so they are looked for only at full speed.
ONLY_FAST = ("bids", "burns")
FULL_DISK = re.compile("No space left on device|disk is full")


def break_things(saboteur, work_done, deadline):
    """Faults come in bursts, and go on until every kind of work has been done among them."""
    dice, deck = saboteur.dice, saboteur.deck()
    while time.monotonic() < deadline and (deck or not all(work_done().values())):
        deck = deck or [name for name in saboteur.deck() if "supervisor" not in name][:1]
        time.sleep(dice.uniform(0, 2))
        for name in deck[: dice.randint(1, MOST_AT_ONCE)]:
            deck.remove(name)
            if not saboteur.strike(name):
                deck.append(name)
            time.sleep(dice.uniform(0, 0.5))
        saboteur.relent()
        let_the_portal_move_on(saboteur)
        print(f"{saboteur.struck.total()} faults: {work_done()}", file=sys.stderr)


def let_the_portal_move_on(saboteur):
    """A replayed clock moves only once every mint and deal before it is done."""
    from django.db import Error, connection

    from apps.chain.models import Bookmark
    from apps.market import clock

    def reached():
        assert saboteur.portal.process.poll() is None, "the portal stopped by itself"
        try:
            return Bookmark.newest_number() if saboteur.chain else clock.now()
        except Error:
            connection.close()
            return 0

    chain = saboteur.chain
    goal = chain.node.w3.eth.block_number + 3 if chain else wait_until(reached) + BETWEEN_BURSTS
    wait_until(lambda: reached() >= goal, 300)


def deploy(portal, chain):
    """As docs/real-money.md has it: the first try names the wallet that needs gas."""
    refused = portal.run("chain", "deploy", "--practice")
    assert "send it some" in refused.stderr, refused.stderr
    operator = re.search(r"wallet (0x\w{40})", refused.stderr)[1]
    chain.node.call("anvil_setBalance", operator, hex(10**19))
    chain.proxy.usdc = portal.ask("chain", "deploy", "--practice")["devusdc"]


def run(portal, stack, chain, disk, options, report):
    from apps.chain import browser_wallets, practice_market
    from apps.chain.rpc import polling
    from apps.operations import audit as audits
    from tests.bench import fault_people
    from tests.bench.fault_money import Buyers, Owners, refund_faults

    began, dice = time.monotonic(), random.Random(options.seed)
    saboteur = Saboteur(portal, stack, chain, disk, dice)
    try:
        if chain:
            deploy(portal, chain)
        saboteur.start_portal()
        if not chain:
            practice_market.deploy(practice=True)
        with ExitStack() as crowd:
            people = None if chain else crowd.enter_context(fault_people.People(portal))
            owners = Owners(portal, random.Random(options.seed), chain and chain.node)
            buyers = Buyers(portal, owners.users["ira"])
            saboteur.is_paying = crowd.enter_context(buyers).is_paying
            crowd.enter_context(owners)
            if chain:
                chain.owners += [owners.accounts[name].address for name in owners.users]

            def work_done():
                done = audits.work_done() | owners.work_done()
                return {name: n for name, n in done.items() if people or name not in ONLY_FAST}

            break_things(saboteur, work_done, began + LONGEST_SECONDS)
            work = work_done()
        owners.close_all()
        wait_until(lambda: time.sleep(1) or owners.are_repaid(), 900)
        fault_people.let_work_finish()
        if chain:  # until the last blocks that a backend may have lacked are read again
            time.sleep(2 * polling.LONGEST_LAG.seconds + 10)
        audit = portal.ask("audit", "--replay")
        casualties = fault_people.casualties() + owners.casualties()
        balance_of = chain.proxy.balance_of if chain else browser_wallets.balance_of
        unpaid = [*refund_faults(balance_of, 2 * L1_FEE_WEI if chain else 0), *buyers.faults()]
        purses = sum(user.purses.count() for user in owners.users.values())
        wait_until(lambda: portal.get("/healthz").ok)
    finally:
        saboteur.close()
        if options.log:
            options.log.write_text(saboteur.log)

    struck, least = saboteur.struck, STACKS[options.stack]
    report.check("faults", struck.total(), struck.total() >= least, least)
    for name, times in sorted(struck.items()):
        report.note(name, times)
    kills = struck[IN_A_PAYMENT]
    report.check("kills during a payment", kills, kills, "some")
    met = len(FULL_DISK.findall(saboteur.log))
    report.check("complaints of a full disk in the log", met, met, "some")
    for name, count in work.items():
        report.check(f"{name} meanwhile", count, count, "some")
    report.check("work that was given up", casualties, not casualties, "none")
    report.check(f"money astray, of {purses} purses and the x402 buyer", unpaid, not unpaid, "none")
    report.check("audit --replay", audit["problems"], audit["ok"], "no problems")
    report.note("the run", f"{time.monotonic() - began:.0f} s")


def run_in_this_namespace(options):
    report, disk = Report(), options.folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "tmpfs", disk], check=True)
    with ExitStack() as servers:
        stack, chain, environment = None, None, {}
        if options.stack == "postgresql":
            stack = servers.enter_context(
                running_stack(folder=disk, fsync="on", max_wal_size="128MB")
            )
            environment = stack.environment() | {"BARDO_PROCESSES": PROCESSES}
        portal = Portal(disk / "home", **environment)
        portal.log = options.folder / "portal.log"
        os.environ.clear()
        os.environ.update(portal.environment, DJANGO_SETTINGS_MODULE="bardo_portal.settings")
        django.setup()
        # The portal's own would only log a failure.
        sys.excepthook, threading.excepthook = sys.__excepthook__, threading.__excepthook__
        logging.disable()  # this process, too, keeps losing the database
        if options.stack == "public":
            chain = servers.enter_context(public_chain(options.folder))
            portal.environment |= chain.environment
            settings.RPC_URL = chain.node.url  # the people have a node that works
        run(portal, stack, chain, disk, options, report)
    return report.passed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=STACKS, help="default: each in turn")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="keep the portal's log in this file")
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.folder:
        return run_in_this_namespace(options)
    unshare = ["unshare", "--mount", *(["--map-current-user", "--keep-caps"] * bool(os.geteuid()))]
    codes = []
    for stack in [options.stack] if options.stack else STACKS:
        print(f"{stack}, seed {options.seed}", flush=True)
        with tempfile.TemporaryDirectory(prefix="bardo-faults-") as folder:
            Path(folder).chmod(0o755)  # PostgreSQL may run as another user
            flags = [*sys.argv[1:], "--stack", stack, "--folder", folder]
            codes.append(subprocess.call([*unshare, sys.executable, "-m", __spec__.name, *flags]))
    return not any(codes)


if __name__ == "__main__":
    sys.exit(not main())
