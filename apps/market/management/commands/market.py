from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from apps.common.commands import BardoCommand, add_json_flag
from apps.market.candles import COARSEST_LIVABLE_SECONDS, iso
from apps.market.files import Choices, PriceFile, Repair, read_price_file
from apps.market.files.choices import add_flags


class Command(BardoCommand):
    help = "Check a price file: CSV, JSON, Feather or Parquet; plain or packed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(required=True, metavar="check")
        check = actions.add_parser("check", help="say what was read from a price file")
        check.add_argument("file", type=Path)
        add_flags(check)
        add_json_flag(check)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reading = read_price_file(file, Choices.of(options))
        candles, columns = reading.candles, reading.columns
        facts = {
            "candles": len(candles),
            "first": iso(candles[0].opens_at),
            "last": iso(candles[-1].opens_at),
            "interval_seconds": candles.interval_seconds,
            "gaps": reading.gaps,
            "missing_candles": reading.missing,
            "repeated_rows": reading.repeats,
            "last_close": candles[-1].close,
            "last_volume": candles[-1].volume,
            "livable": candles.interval_seconds <= COARSEST_LIVABLE_SECONDS,
            "columns": columns.names,
            "times_mark": "end" if reading.times_were_ends else "start",
            "zone": str(columns.time.zone) if columns.time.zone else None,
            "ticker": columns.ticker or None,
            "repairs": {repair.name.lower(): reading.repairs[repair] for repair in Repair},
        }
        self.report(facts, "\n".join(_lines(reading, facts)))


def _lines(reading: PriceFile, facts: dict[str, Any]) -> list[str]:
    used = [f"{role} from {name}" for role, name in facts["columns"].items()]
    zone = f", in {facts['zone']}" if facts["zone"] else ", in UTC unless they say"
    return [
        "{candles:,} candles of {interval_seconds:,} s, from {first} to {last}".format(**facts),
        "Last close: {last_close}".format(**facts),
        f"Last volume: {facts['last_volume'] if 'volume' in facts['columns'] else 'none given'}",
        *([f"Ticker: {facts['ticker']}"] if facts["ticker"] else []),
        f"Columns: {', '.join(used)}",
        f"Times mark each candle's {facts['times_mark']}{zone}",
        "Gaps: {gaps:,} ({missing_candles:,} candles missing)".format(**facts),
        "Repeated rows dropped: {repeated_rows:,}".format(**facts),
        *(f"{repair.value}: {count:,}" for repair, count in reading.repairs.items() if count),
        "A Golem can live on these."
        if facts["livable"]
        else f"Too coarse to live on: that takes {COARSEST_LIVABLE_SECONDS} s or less.",
    ]
