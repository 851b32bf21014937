"""All that the portal holds on a person, as one zip. `docs/personal-data.md` has its format."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.events.models import GolemEvent
from apps.events.serializing import to_wire
from apps.market import clock
from apps.operations.personal_data import dealings
from apps.operations.personal_data.tables import PERSONAL_TABLES, PersonalTable
from apps.world import library

FORMAT = 1


def write(user: User, file: IO[bytes]) -> None:
    """A row at a time, so that memory does not grow with the number of lives."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        tables = {
            name: _add(archive, name, _rows(holding, user))
            for holding in PERSONAL_TABLES
            if holding.exported is not None
            for name in [f"{holding.file or holding.table.lower()}.jsonl"]
        }
        for name, rows in dealings.of(user).items():
            tables[name] = _add(archive, name, rows.iterator())
        _add(archive, "library.json", [library.export(user.pk)])
        index = {
            "format": "bardo-account",
            "version": FORMAT,
            "exported_at": timezone.now(),
            "world_time": clock.now(),
            "username": user.username,
            "addresses": addresses_of(user),
            "rows": tables,
        }
        _add(archive, "index.json", [index])


def _rows(holding: PersonalTable, user: User) -> Iterator[Any]:
    rows = holding.rows_of(user).filter(holding.exported)
    if holding.model is GolemEvent:
        return (to_wire(event, owner=True) for event in rows.iterator())
    shown = (field for field in holding.model._meta.fields if field.name not in holding.withheld)
    return map(_without_hidden_author, rows.values(*(field.attname for field in shown)).iterator())


def _without_hidden_author(row: dict[str, Any]) -> dict[str, Any]:
    library.without_hidden_authors([row.get("provenance")])
    return row


def _add(archive: ZipFile, name: str, rows: Iterable[Any]) -> int:
    count = 0
    with archive.open(name, "w", force_zip64=True) as member:
        for row in rows:
            member.write(
                json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False).encode() + b"\n"
            )
            count += 1
    return count
