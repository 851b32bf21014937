"""What a file cannot settle by itself, and the flags that settle it."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from apps.market.files.zones import find_zone

ROLES = ("time", "end", "open", "high", "low", "close", "volume")


@dataclass(frozen=True)
class Choices:
    zone: str = ""
    ticker: str = ""
    column: tuple[str, ...] = ()  # each as role=heading
    dates: str = ""
    decimal_mark: str = ""
    zip_entry: str = ""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        given = {each.name: options[each.name] for each in fields(cls) if options.get(each.name)}
        return cls(column=tuple(given.pop("column", ())), **given)

    @property
    def for_any_file(self) -> "Choices":
        """Those that also apply to a pool or rate file."""
        return Choices(zone=self.zone, dates=self.dates, decimal_mark=self.decimal_mark)

    @property
    def columns(self) -> dict[str, str]:
        return dict(each.split("=", 1) for each in self.column)


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading a price file").add_argument
    add("--zone", type=_zone, help="of times that name none, as Europe/Athens (default: UTC)")
    add("--ticker", help="which to read, if it holds several (default: ETH in dollars)")
    add(
        "--column",
        action="append",
        type=_column,
        metavar="ROLE=HEADING",
        help=f"take a column, by heading or number, for one of: {', '.join(ROLES)}",
    )
    add("--dates", type=str.lower, choices=["day-first", "month-first"], help="as in 01/02/2024")
    add("--decimal-mark", choices=[".", ","], metavar=".|,", help="as in 2.345")
    add("--zip-entry", metavar="NAME", help="which file to read, if a zip holds several")


def _zone(text: str) -> str:
    if find_zone(text) is None:
        raise ArgumentTypeError(f"{text!r} is not a zone; write one as Europe/Athens or UTC+2")
    return text


def _column(text: str) -> str:
    role, _, heading = text.partition("=")
    if role.lower() not in ROLES or not heading:
        raise ArgumentTypeError(f"write it as close=Last, with one of {', '.join(ROLES)}")
    return f"{role.lower()}={heading}"
