import signal
from argparse import ArgumentParser
from contextlib import suppress
from types import FrameType
from typing import Any

from django.conf import settings

from apps.accounts import first_operator
from apps.common.commands import BardoCommand
from apps.operations.launch import address, preparing, processes
from apps.operations.launch.supervisor import Supervisor, sole_use_of_home
from apps.world import prologue

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Command(BardoCommand):
    help = "Start the whole portal, print its address, and stop it all on Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        address.add_flags(parser)
        preparing.add_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        for stop_signal in _STOP_SIGNALS:
            signal.signal(stop_signal, _stop_once)
        with suppress(KeyboardInterrupt), sole_use_of_home():
            where, counts = address.claim(options["host"], options["port"]), processes.counts()
            preparing.open_world(options, self._say)
            with Supervisor(where, counts) as supervisor:
                supervisor.start()
                self._welcome(where)
                supervisor.watch()
        self._say("Stopped. Everything is saved.")

    def _welcome(self, where: address.Address) -> None:
        self._say(f"\nBardo Portal is at {where.url}\n")
        if prologue.progress():
            self._say(f"Its Residents are living their first {prologue.DAYS} days at full speed.\n")
        if link := first_operator.new_link(settings.PUBLIC_URL or where.url):
            self._say(f"To become its operator, open this link. It works once.\n  {link}\n")
        self._say("Ctrl-C stops it.")

    def _say(self, line: str) -> None:
        self.stdout.write(f"{line}\n")
        self.stdout.flush()


def _stop_once(number: int, frame: FrameType | None) -> None:
    # A second Ctrl-C must not cut the stopping short and leave children behind.
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    raise KeyboardInterrupt
