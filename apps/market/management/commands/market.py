from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.common.commands import BardoCommand, add_json_flag
from apps.market.candles import COARSEST_LIVABLE_SECONDS, iso
from apps.market.files import read_price_file


class Command(BardoCommand):
    help = "Check a price file: CSV or JSON; plain, .gz or .xz."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(required=True, metavar="check")
        check = actions.add_parser("check", help="say what was read from a price file")
        check.add_argument("file", type=Path)
        add_json_flag(check)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reading = read_price_file(file)
        candles = reading.candles
        facts = {
            "candles": len(candles),
            "first": iso(candles[0].opens_at),
            "last": iso(candles[-1].opens_at),
            "interval_seconds": candles.interval_seconds,
            "gaps": reading.gaps,
            "missing_candles": reading.missing,
            "repeated_rows": reading.repeats,
            "last_close": candles[-1].close,
            "livable": candles.interval_seconds <= COARSEST_LIVABLE_SECONDS,
        }
        lines = [
            "{candles:,} candles of {interval_seconds:,} s, from {first} to {last}",
            "Last close: {last_close}",
            "Gaps: {gaps:,} ({missing_candles:,} candles missing)",
            "Repeated rows dropped: {repeated_rows:,}",
            "A Golem can live on these."
            if facts["livable"]
            else f"Too coarse to live on: that takes {COARSEST_LIVABLE_SECONDS} s or less.",
        ]
        self.report(facts, "\n".join(lines).format(**facts))
