"""Finds the table in a JSON document: rows or columns, listed or keyed, however it is wrapped."""

import json
from collections.abc import Iterator
from typing import Any

from apps.common.errors import Refusal
from apps.market.files.table import Row, Table

DEEPEST_NESTING = 12

# The names of the columns, if the document gives any, and the rows.
Found = tuple[list[str], list[list[Any]]]


def json_table(text: str) -> Table:
    found = max(_tables(_document(text), 0), key=_size, default=None)
    if found is None:
        raise Refusal("this JSON holds no list of candles")
    names, body = found

    def rows() -> Iterator[Row]:
        if names:
            yield Row(0, names)
        for number, cells in enumerate(body, 1):
            yield Row(number, ["" if cell is None else str(cell).strip() for cell in cells])

    return Table(rows, "item", point_is_decimal=True)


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


def _tables(node: Any, depth: int) -> Iterator[Found]:
    if depth > DEEPEST_NESTING:
        raise Refusal(f"this JSON is nested over {DEEPEST_NESTING} deep")
    if not isinstance(node, (list, dict)) or not node:
        return
    if found := _listed(node) if isinstance(node, list) else _keyed(node):
        yield found
        return
    for child in node if isinstance(node, list) else node.values():
        yield from _tables(child, depth + 1)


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
    if all(isinstance(value, dict) and _is_keyed_by_time(value) for value in node.values()):
        keys = next(iter(node.values()))
        return ["", *node], [[key, *(column.get(key) for column in node.values())] for key in keys]
    lists = {name: value for name, value in _leaves(node).items() if isinstance(value, list)}
    longest = max(map(len, lists.values()), default=0)
    columns = {
        n: cells for n, cells in lists.items() if len(cells) == longest and _are_plain(cells)
    }
    if longest > 1 and len(columns) > 1:
        return list(columns), [list(cells) for cells in zip(*columns.values(), strict=True)]
    return None


def _from_records(records: list[dict[str, Any]]) -> Found | None:
    flat = [_leaves(record) for record in records]
    names = list({name: None for record in flat[:100] for name in record})
    if not names or not _are_plain(list(flat[0].values())):
        return None
    return names, [[record.get(name) for name in names] for record in flat]


def _leaves(node: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """An object's values by their innermost names. The outermost of a repeated name wins."""
    inner: dict[str, Any] = {}
    own = {}
    for name, value in node.items():
        wrapped = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(wrapped, dict) and depth < DEEPEST_NESTING:
            inner = _leaves(wrapped, depth + 1) | inner
        else:
            own[name] = value
    return own | {name: value for name, value in inner.items() if name not in own}


def _is_keyed_by_time(node: dict[str, Any]) -> bool:
    return bool(node) and all(key[:1].isdigit() for key in node)


def _are_plain(values: list[Any]) -> bool:
    return not any(isinstance(value, (list, dict)) for value in values)
