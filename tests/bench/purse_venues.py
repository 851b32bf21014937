"""Unprompted lives that lend and set ranges under a real `bardo up`, checked by the chain's logs.

One dies with the vault in order, one with it lent out, and one with it paused. During the first,
every process of the portal is killed just after it has signed each kind of order.
"""

import re
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import psutil
from web3 import HTTPProvider, Web3

from tests.bench.report import Report
from tests.fixtures.member import Member
from tests.fixtures.portal import Portal, survivors, wait_until
from tests.purses import chain_logs

FUNDING = 3_000
SETTINGS = """
[strategy]
shadow_trades = 1
[oneirography]
enable_features = []
[sonification]
nft_audio_preview = false
[mortality.stochastic]
hayflick_days = 3
"""
KILL_AFTER = ("lend", "open_range", "leave_range", "leave_vault")
PATIENCE = 600


class Life:
    def __init__(self, portal, member, name):
        self.portal = portal
        page = member.get("/hatch/").text
        self.owner = re.search(r'name="money" value="(0x\w+)"', page)[1]
        fields = {"name": name, "funding": FUNDING, "strategy": "liquidity", "money": self.owner}
        fields |= {"lends": "on", "sets_ranges": "on"}
        fields["csrfmiddlewaretoken"] = re.search(r'middlewaretoken" value="(\w+)"', page)[1]
        files = {"settings_file": ("golem.toml", SETTINGS)}
        opened = member.session.post(f"{portal.url}/hatch/", fields, files=files, timeout=60)
        self.id = int(re.search(r"/purses/(\d+)/", opened.url)[1])
        path = f"/purses/{self.id}/"
        for _ in range(FUNDING // 1_000):
            member.post(f"{path}faucet/")
        self.wait_for("not exists (select 1 from chain_dispatch where state = 'pending')")
        member.post(f"{path}fund/", amount=FUNDING, ticket=uuid4())

    def ask(self, columns, condition="1"):
        where = f"p.id = {self.id} and ({condition})"
        return self.portal.rows(f"select {columns} from purses_purse p where {where}")

    def wait_for(self, condition):
        wait_until(lambda: self.ask("1", condition), PATIENCE)

    def wait_until_signed(self, act):
        key = f"purse:{self.id}:{act}:%"
        self.wait_for(
            f"emptied_at or exists (select 1 from chain_transaction where key like '{key}')"
        )

    def count(self, reason):
        moves = f"from purses_movement where purse_id = p.id and reason = '{reason}'"
        return self.ask(f"(select count(*) {moves} and transaction_id)")[0][0]

    def judge(self, report, name, *, keeps_shares):
        self.wait_for("emptied_at")
        chain = self.portal.ask("chain", "status")
        w3, usdc, vault = Web3(HTTPProvider(chain["rpc_url"])), chain["devusdc"], chain["devvault"]
        ((wallet, golem),) = self.ask(
            "(select address from chain_wallet where id = wallet_id), golem_id"
        )
        flows = chain_logs.flows(w3, wallet)
        left = chain_logs.left_over(flows), w3.eth.get_balance(wallet)
        report.check(f"{name}: tokens and ether left", left, left == ({}, 0), "none")
        others = {other for token, other in flows if token == usdc}
        pools = others - {self.owner, chain["operator"], vault}
        report.check(f"{name}: parties to its USDC", len(others), len(pools) == 1, "4")
        dues, owed = -flows[usdc, chain["operator"]], self._dues_in_the_ledger(golem)
        report.check(
            f"{name}: dues paid, in units", dues, dues == owed, f"{owed}, as in its ledger"
        )
        has_shares = flows[vault, self.owner] < 0
        report.check(f"{name}: shares sent", has_shares, has_shares == keeps_shares, keeps_shares)
        counts = {reason: self.count(reason) for reason in ("vault", "range", "swap")}
        report.check(f"{name}: transactions", counts, all(counts.values()), "some of each")

    def _dues_in_the_ledger(self, golem):
        script = (
            "from apps.golems import outcomes;"
            "from apps.golems.mind.protocol.money import LIVING_COSTS;"
            f"state = outcomes.state_of(Mind.objects.get(golem={golem}));"
            "print(state.purse.total(LIVING_COSTS) + state.custody.gas_bought)"
        )
        return int(run_inside(self.portal, script).split()[-1])


def run_inside(portal, script):
    done = portal.run("shell", "-c", script)
    assert done.returncode == 0, done.stderr
    return done.stdout


def set_vault(portal, signature, value):
    run_inside(
        portal,
        "from apps.chain import addresses, sync; from apps.chain.calls import Call;"
        f"call = Call.of(addresses.of('DevVault'), '{signature}', {value}, purpose='');"
        f"sync.carry_out('bench:{uuid4()}', Chain.current().operator, call)",
    )


def kill(portal):
    processes = portal.processes()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert not survivors(processes)


def main():
    report, began, logs = Report(), time.monotonic(), []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        portal = running.enter_context(Portal(Path(folder) / "home").up("--speed", "max"))
        for command in (("deploy", "--practice"), ("purses", "on")):
            assert portal.run("chain", *command).returncode == 0
        member = Member(portal)

        life = Life(portal, member, "Killed")
        for act in KILL_AFTER:
            life.wait_until_signed(act)
            kill(portal)
            logs.append(portal.log.read_text())
            running.enter_context(portal.up("--speed", "max"))
        life.judge(report, "killed", keeps_shares=False)

        set_vault(portal, "setLentOut(uint256)", 10**12)
        Life(portal, member, "Lent").judge(report, "lent out", keeps_shares=True)

        set_vault(portal, "setLentOut(uint256)", 0)
        life = Life(portal, member, "Paused")
        life.wait_for("cast(shares as real) > 0")
        set_vault(portal, "setPaused(bool)", True)
        life.wait_for("closed_at and trouble like 'Its shares%' and cast(usdc as real) = 0")
        set_vault(portal, "setPaused(bool)", False)
        life.judge(report, "paused", keeps_shares=False)

        problems = portal.ask("audit", "--replay")["problems"]
        faults = "".join([*logs, portal.log.read_text()]).count("Traceback")
    report.note("three lives", f"{time.monotonic() - began:.0f} s")
    report.check("problems in the audit", problems, not problems, "none")
    report.check("tracebacks in the logs", faults, not faults, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
