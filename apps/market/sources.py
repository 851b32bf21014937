"""Where replayed prices come from."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from apps.common.errors import Refusal
from apps.market.candles import COARSEST_LIVABLE_SECONDS
from apps.market.files import Choices, read_price_file
from apps.market.recorded import recorded_prices
from apps.market.series import Series

DEMO = "demo"
LIVE = "live"


def market_named(options: Mapping[str, Any]) -> str | None:
    """What `--market` and the flags for reading a file name, as the one text that a world keeps.

    A file with flags is a file: URL, so that every process and a later start read it the same way.
    """
    market: str | None = options["market"]
    flags = {name: value for name, value in asdict(Choices.of(options)).items() if value}
    if market is None or market in (DEMO, LIVE):
        if flags:
            flag = next(iter(flags)).replace("_", "-")
            raise Refusal(f"--{flag} says how to read a price file, so it needs --market FILE")
        return market
    path = Path(market).expanduser().resolve()
    return f"{path.as_uri()}?{urlencode(flags, doseq=True)}" if flags else str(path)


def _file_named(name: str) -> tuple[Path, Choices]:
    if not name.startswith("file://"):
        return Path(name), Choices()
    url = urlsplit(name)
    flags = {key: each if key == "column" else each[0] for key, each in parse_qs(url.query).items()}
    return Path(unquote(url.path)), Choices.of(flags)


@lru_cache(maxsize=1)
def open_prices(name: str) -> Series:
    """The recorded year, or the price file at `name`, checked to be fit to live on."""
    if name == DEMO:
        return recorded_prices()
    if name == LIVE:
        raise Refusal("live prices cannot be replayed: name a price file, or demo")
    path, choices = _file_named(name)
    candles = read_price_file(path, choices).candles
    if candles.interval_seconds > COARSEST_LIVABLE_SECONDS:
        raise Refusal(
            f"{path.name}: its candles last {candles.interval_seconds // 60} minutes, and a Golem"
            f" lives only on candles of {COARSEST_LIVABLE_SECONDS // 60} minutes or less"
        )
    return candles
