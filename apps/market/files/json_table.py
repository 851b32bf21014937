"""Finds the table in a JSON document: rows or columns, listed or keyed, however it is wrapped."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from apps.common.errors import Refusal
from apps.market.files import tickers
from apps.market.files.table import Row, Table

DEEPEST_NESTING = 12
_TICKER_KEY = re.compile(r"symbol|ticker|pair|product_?id|instrument|asset|coin|name|id", re.I)
_ZONE = re.compile(r'"(?:\d\. )?time[ _]?zone"\s*:\s*"([^"]{1,40})"', re.IGNORECASE)

# The names of the columns, if the document gives any, and the rows.
Found = tuple[list[str], list[list[Any]]]
Place = tuple[str, ...]  # the keys that lead to a table, and the tickers named on the way


def json_table(text: str, wanted_ticker: str) -> Table:
    tables = list(_tables(_document(text), (), 0))
    if not tables:
        raise Refusal("this JSON holds no list of candles")
    ticker, (names, body) = _chosen(tables, wanted_ticker)
    zone = _ZONE.search(text[:10_000])

    def rows() -> Iterator[Row]:
        if zone:
            yield Row(-1, [f"Time zone: {zone[1]}"])
        if names:
            yield Row(0, list(names))
        for number, cells in enumerate(body, 1):
            yield Row(number, ["" if cell is None else str(cell).strip() for cell in cells])

    return Table(rows, "item", point_is_decimal=True, ticker=ticker)


def _chosen(tables: list[tuple[Place, Found]], wanted: str) -> tuple[str, Found]:
    """The largest table. Others of its shape are more pages of it, or other tickers."""
    _, (names, body) = max(tables, key=lambda each: _size(each[1]))
    alike = [
        (place, rows)
        for place, (its_names, rows) in tables
        if its_names == names and len(rows[0]) == len(body[0])
    ]
    shared = set(alike[0][0]).intersection(*(place for place, _ in alike))
    by_ticker: dict[str, list[list[Any]]] = {}
    for place, rows in alike:
        name = " ".join(dict.fromkeys(key for key in place if key not in shared))
        by_ticker.setdefault(name, []).extend(rows)
    ticker = tickers.choose(by_ticker, wanted) if len(by_ticker) > 1 else next(iter(by_ticker))
    return ticker, (names, by_ticker[ticker])


def _document(text: str) -> Any:
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            # JSON Lines. Blank lines stay, so that a later error names the file's own line.
            lines = (line + "," if line.strip() else line for line in text.split("\n"))
            return json.loads("[" + "\n".join(lines).rstrip().removesuffix(",") + "]")
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise Refusal("this JSON is nested too deeply, or holds an endless number") from None


def _size(found: Found) -> int:
    return len(found[1]) * len(found[1][0])


def _tables(node: Any, place: Place, depth: int) -> Iterator[tuple[Place, Found]]:
    if depth > DEEPEST_NESTING:
        raise Refusal(f"this JSON is nested over {DEEPEST_NESTING} deep")
    if not isinstance(node, (list, dict)) or not node:
        return
    if isinstance(node, dict):
        named = (value for key, value in _leaves(node).items() if _TICKER_KEY.fullmatch(key))
        place = (*place, *[value for value in named if isinstance(value, str)][:1])
    if found := _listed(node) if isinstance(node, list) else _keyed(node):
        yield place, found
    elif isinstance(node, list):
        for child in node:
            yield from _tables(child, place, depth + 1)
    else:
        for key, child in node.items():
            yield from _tables(child, (*place, key), depth + 1)


def _listed(items: list[Any]) -> Found | None:
    first = items[0]
    if isinstance(first, list) and first and _are_plain(first):
        return [], [item if isinstance(item, list) else [item] for item in items]
    if isinstance(first, dict) and len(items) > 1:
        return _from_records([item if isinstance(item, dict) else {} for item in items])
    return None


def _keyed(node: dict[str, Any]) -> Found | None:
    if _is_keyed_by_time(node):
        if all(isinstance(value, dict) for value in node.values()):
            return _from_records([{"time": key, **value} for key, value in node.items()])
        return None
    names, data = node.get("columns"), node.get("data")
    if isinstance(names, list) and isinstance(data, list) and data and (listed := _listed(data)):
        index = node.get("index")
        if isinstance(index, list) and len(index) == len(data):
            return ["", *map(str, names)], [[i, *r] for i, r in zip(index, listed[1], strict=True)]
        return list(map(str, names)), listed[1]
    if series := _series(node):
        times = {time: None for column in series.values() for time in column}
        return ["time", *series], [[t, *(each.get(t) for each in series.values())] for t in times]
    inner = [frozenset(value) for value in node.values() if isinstance(value, dict)]
    if len(set(inner)) < len(inner) and not any(isinstance(value, list) for value in node.values()):
        return None  # one object for each ticker
    lists = {name: value for name, value in _leaves(node).items() if isinstance(value, list)}
    longest = max(map(len, lists.values()), default=0)
    columns = {
        n: cells for n, cells in lists.items() if len(cells) == longest and _are_plain(cells)
    }
    if longest > 1 and len(columns) > 1:
        return list(columns), [list(cells) for cells in zip(*columns.values(), strict=True)]
    return None


def _series(node: dict[str, Any]) -> dict[str, dict[Any, Any]]:
    """Named columns that each carry their own times, as {time: value} or [[time, value]]."""
    found = {}
    for name, value in node.items():
        if isinstance(value, dict) and _is_keyed_by_time(value):
            if _are_plain(list(value.values())):
                found[name] = value
        elif isinstance(value, list) and len(value) > 1 and all(map(_is_a_pair, value)):
            found[name] = dict(value)
            if len(found[name]) < len({tuple(pair) for pair in value}):
                raise Refusal(f"{name[:40]!r} gives different values for one time")
    holds_more = any(isinstance(v, list) and len(v) > 1 and k not in found for k, v in node.items())
    return {} if holds_more and len(found) < 2 else found


def _is_a_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and _are_plain(item)


def _from_records(records: list[dict[str, Any]]) -> Found | None:
    flat = [_leaves(record) for record in records]
    names = list({name: None for record in flat[:100] for name in record})
    if not names or not _are_plain(list(flat[0].values())):
        return None
    return names, [[record.get(name) for name in names] for record in flat]


def _leaves(node: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """An object's values by their innermost names. The outermost of a repeated name wins.

    Where objects side by side share a name, as BTC and ETH share close, each keeps its own too.
    """
    own, inner = {}, {}
    for name, value in node.items():
        wrapped = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(wrapped, dict) and depth < DEEPEST_NESTING:
            inner[name] = _leaves(wrapped, depth + 1)
        else:
            own[name] = value
    uses = Counter(name for leaves in inner.values() for name in leaves)
    for outer, leaves in inner.items():
        for name, value in leaves.items():
            own.setdefault(f"{outer} {name}" if uses[name] > 1 else name, value)
    return own


def _is_keyed_by_time(node: dict[str, Any]) -> bool:
    """Keys such as "1. open" are numbered names."""
    return bool(node) and all(key[:1].isdigit() and ". " not in key[:4] for key in node)


def _are_plain(values: list[Any]) -> bool:
    return not any(isinstance(value, (list, dict)) for value in values)
