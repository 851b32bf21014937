import shlex
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from apps.accounts.models import User
from apps.common.commands import BardoCommand, whole_number
from apps.common.errors import Refusal
from apps.mail import sending
from apps.market import clock, live
from apps.market.sources import DEMO, LIVE
from apps.portal.launch import address
from apps.portal.launch.supervisor import Supervisor, sole_use_of_home
from apps.world import prologue, residents

DEFAULT_SPEED = 60
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Command(BardoCommand):
    help = "Start the whole portal, print its address, and stop it all on Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument(
            "--port", type=whole_number(0, 65_535), default=8000, help="0 picks a free one"
        )
        parser.add_argument(
            "--market",
            metavar="demo|live|FILE",
            help="the recorded year, an exchange, or a price file (default: as last time, or demo)",
        )
        parser.add_argument(
            "--speed",
            type=_speed,
            metavar="N|max",
            help=f"world seconds per second, on replayed prices (default: {DEFAULT_SPEED})",
        )
        parser.add_argument(
            "--residents",
            type=whole_number(0, residents.MOST_RESIDENTS),
            default=residents.USUAL_RESIDENTS,
            metavar="N",
            help="how many house Golems to keep alive (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for stop_signal in _STOP_SIGNALS:
            signal.signal(stop_signal, _stop_once)
        with suppress(KeyboardInterrupt), sole_use_of_home():
            where = address.claim(options["host"], options["port"])
            _check_assets()
            if settings.SMTP_URL:
                sending.server()  # refuses settings that could never send
            self._say(f"Opening {settings.HOME.root}")
            call_command("migrate", verbosity=0, skip_checks=True)
            residents.keep(options["residents"])
            self._open_market(options["market"], options["speed"])
            with Supervisor(where) as supervisor:
                supervisor.start()
                self._welcome(where)
                supervisor.watch()
        self._say("Stopped. Everything is saved.")

    def _open_market(self, market: str | None, speed: int | str | None) -> None:
        market = market or clock.market() or DEMO
        if market == LIVE:
            if speed is not None:
                raise Refusal("--speed is for replayed prices: the live market keeps its own time")
            self._say(f"Asking {settings.EXCHANGE} for {settings.EXCHANGE_SYMBOL} prices")
            live.start()
            return
        if market != DEMO:
            market = str(Path(market).expanduser().resolve())
            self._say(f"Reading {market}")
        with transaction.atomic():
            is_new = clock.market() is None
            clock.start_replay(market, None if speed == "max" else int(speed or DEFAULT_SPEED))
            if is_new:
                prologue.begin()

    def _welcome(self, where: address.Address) -> None:
        self._say(f"\nBardo Portal is at {where.url}\n")
        if prologue.progress():
            self._say(f"Its Residents are living their first {prologue.DAYS} days at full speed.\n")
        if not User.objects.filter(is_superuser=True).exists():
            command = (
                f"BARDO_HOME={shlex.quote(str(settings.HOME.root))} {shlex.quote(sys.argv[0])}"
            )
            self._say(f"To become its operator:\n  {command} createsuperuser\n")
        self._say("Ctrl-C stops it.")

    def _say(self, line: str) -> None:
        self.stdout.write(f"{line}\n")
        self.stdout.flush()


def _speed(text: str) -> int | str:
    try:
        return "max" if text.lower() == "max" else whole_number(1, clock.FASTEST_SPEED)(text)
    except ArgumentTypeError as error:
        raise ArgumentTypeError(f"{error}, or max") from None


def _check_assets() -> None:
    for name in ("static", "contracts", "engine", "token-page"):
        if not (settings.BUILT_DIR / name).is_dir():
            raise Refusal(f"{settings.BUILT_DIR / name} has not been built: run `make setup`")


def _stop_once(number: int, frame: FrameType | None) -> None:
    # A second Ctrl-C must not cut the stopping short and leave children behind.
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    raise KeyboardInterrupt
