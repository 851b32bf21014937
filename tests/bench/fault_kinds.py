"""The things that the fault run does to its own portal, servers and disk."""

import errno
import os
import shutil
import signal
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial

import psutil

from tests.bench import fault_provider

# How many of each are in a full deck. A Python process takes seconds to start, so its deaths are
# the fewer. `EACH_CHILD` stands for every child of the supervisor that is not named.
EACH_CHILD = "kill -9 the {}"
IN_A_PAYMENT = "kill -9 during an x402 payment"
EMBEDDED = {
    IN_A_PAYMENT: 8,
    EACH_CHILD: 6,
    "kill -9 the supervisor": 3,
    "kill -9 the dev chain": 30,
    "chain restarted": 20,
    "broker emptied": 20,
    "disk full": 8,
}
GROWN_UP = {
    IN_A_PAYMENT: 8,
    EACH_CHILD: 3,
    "kill -9 the supervisor": 2,
    "kill -9 the dev chain": 20,
    "chain restarted": 12,
    "Redis flushed": 28,
    "kill -9 Redis": 2,
    "database restarted": 6,
    "kill -9 the database": 5,
    "kill -9 a database connection": 3,
    "disk full": 6,
}
PUBLIC = {
    IN_A_PAYMENT: 16,
    EACH_CHILD: 4,
    "kill -9 the supervisor": 2,
    "broker emptied": 10,
    "disk full": 4,
    **fault_provider.DECK,
}
FULL_FOR_SECONDS = 3


class Saboteur(ExitStack):
    """Each fault gives True if it struck, and False if its target was down already."""

    def __init__(self, portal, stack, chain, disk, dice):
        super().__init__()
        self.portal, self.stack, self.chain, self.dice = portal, stack, chain, dice
        self.is_paying = lambda: False
        self.ballast = disk / "ballast"
        self.struck, self.log = Counter(), ""
        self.is_killed = False

    def start_portal(self):
        self.close()
        self.enter_context(
            self.portal.up(*("--market", "live") if self.chain else ("--speed", "max"))
        )
        self.is_killed = False

    def close(self):
        super().close()
        if self.portal.log.exists():
            self.log += self.portal.log.read_text()
            self.portal.log.unlink()

    def deck(self):
        counts = dict(PUBLIC if self.chain else GROWN_UP if self.stack else EMBEDDED)
        children = map(EACH_CHILD.format, sorted(self.portal.record()["children"]))
        counts = dict.fromkeys(children, counts.pop(EACH_CHILD)) | counts
        names = list(Counter(counts).elements())
        self.dice.shuffle(names)
        return names

    def strike(self, name):
        faults = {
            IN_A_PAYMENT: self._kill_in_a_payment,
            **{
                each: partial(fault_provider.strike, each, self.chain, self.dice)
                for each in fault_provider.DECK
            },
            "kill -9 the supervisor": self._kill_supervisor,
            "chain restarted": partial(self._signal, "dev chain", signal.SIGTERM),
            "disk full": self._fill_disk,
            "broker emptied": self._empty_broker,
            "Redis flushed": lambda: self._if_up(self.stack.redis, self.stack.redis.flush),
            "kill -9 Redis": lambda: self._if_up(self.stack.redis, self.stack.redis.kill),
            "database restarted": lambda: self._if_up(self.database, self.database.stop),
            "kill -9 the database": lambda: self._if_up(self.database, self.database.kill),
            "kill -9 a database connection": self._kill_connection,
        }
        child = name.removeprefix("kill -9 the ")
        fault = faults.get(name) or partial(self._signal, child, signal.SIGKILL)
        if has_struck := not self.is_killed and fault():
            self.struck[name] += 1
        return has_struck

    def relent(self):
        """Do what the machine's own init would, and no more: the portal must mend the rest."""
        if self.chain:
            self.chain.proxy.behave()
        if self.ballast.exists():
            # Whatever the portal frees meanwhile is taken too.
            deadline = time.monotonic() + FULL_FOR_SECONDS
            while time.monotonic() < deadline:
                self._fill_disk()
                time.sleep(0.05)
            self.ballast.unlink()
        for server in (self.database, self.stack.redis) if self.stack else ():
            while not server.answers():
                if server.process.poll() is None:
                    time.sleep(0.05)  # it is recovering by itself
                else:
                    server.start()
        if self.is_killed:
            self.start_portal()

    @property
    def database(self):
        return self.stack.postgres

    def _signal(self, child, number):
        pid = self.portal.record()["children"][child]
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            is_ours = process.ppid() == self.portal.process.pid
            if is_ours and process.status() != psutil.STATUS_ZOMBIE:
                process.send_signal(number)
                psutil.wait_procs([process], timeout=1)
                return True
        return False

    def _kill_in_a_payment(self):
        """Whichever may be settling it: a web server, or the worker that deals with the chain."""
        deadline = time.monotonic() + 3
        while not self.is_paying():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        names = self.portal.record()["children"]
        settlers = [name for name in names if name.startswith(("web", "chain", "errand"))]
        if any(name.startswith("chain") for name in settlers):
            settlers = [name for name in settlers if not name.startswith("errand")]
        return self._signal(self.dice.choice(sorted(settlers)), signal.SIGKILL)

    def _kill_supervisor(self):
        """Its children die with it, so on SQLite this is the database's restart too."""
        self.portal.process.kill()
        self.portal.process.wait()
        self.is_killed = True
        return True

    def _fill_disk(self):
        is_new = not self.ballast.exists()
        with self.ballast.open("ab", buffering=0) as ballast:
            try:
                if free := shutil.disk_usage(self.ballast).free:
                    os.posix_fallocate(ballast.fileno(), ballast.tell(), free)
                while True:
                    ballast.write(bytes(4096))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        return is_new

    def _empty_broker(self):
        for message in (self.portal.home / "broker").glob("*.msg"):
            message.unlink(missing_ok=True)
        return True

    def _if_up(self, server, fault):
        if is_up := server.process.poll() is None and server.answers():
            fault()
        return bool(is_up)

    def _kill_connection(self):
        """PostgreSQL then ends every other, and recovers as from a crash."""
        with suppress(psutil.NoSuchProcess):
            everything = self.database.processes()
            if serving := [each for each in everything if " portal_" in " ".join(each.cmdline())]:
                self.dice.choice(serving).kill()
                return True
        return False
