"""Saving a home as it stood at one moment, while it runs on.

The database is read in one transaction. The dev chain is its journal, which is in there, and the
dump that lay on disk at that moment. Secrets and stored content are written before any row names
them and never change, so copying them afterwards misses nothing.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from tqdm import tqdm

from apps.backups import archive, contents, manifest, tables
from apps.common.errors import Refusal
from apps.common.files import drafting
from apps.common.moments import one_moment


class Saved(NamedTuple):
    rows: int
    files: int
    bytes: int


class _Moment(NamedTuple):
    migrations: list[tables.Migration]
    chain_dump: IO[bytes] | None


def save(path: Path) -> Saved:
    _check_source()
    _check_target(path)
    rows = files = 0
    with drafting(path) as draft, ExitStack() as stack:
        progress = stack.enter_context(
            tqdm(desc="Saving", unit=" parts", disable=None, leave=False)
        )
        with _moment() as moment:
            models = tables.as_of(moment.migrations)
            description = manifest.Manifest(
                format=manifest.FORMAT,
                release=version("bardo-portal"),
                made_at=timezone.now(),
                migrations=moment.migrations,
                tables={name: tables.describe(model) for name, model in models.items()},
            )
            writer = stack.enter_context(
                archive.writing(draft, description.model_dump_json().encode())
            )
            for name, model in models.items():
                for number, page in enumerate(tables.pages(model), 1):
                    writer.add(f"{contents.DATABASE}/{name}/{number:06}.jsonl", page)
                    rows += page.count(b"\n")
                    progress.update()
            chain_dump = contents.chain_dump()
            if moment.chain_dump:
                writer.add(_name_of(chain_dump), moment.chain_dump)
                files += 1
        for kept in contents.kept_files():
            if kept != chain_dump:
                with kept.open("rb") as file:
                    writer.add(_name_of(kept), file)
                files += 1
                progress.update()
    return Saved(rows, files, path.stat().st_size)


@contextmanager
def _moment() -> Iterator[_Moment]:
    """A later dump would bring back blocks that the saved database has never heard of."""
    path = contents.chain_dump()
    while True:
        with ExitStack() as stack:
            # A new dump replaces the file, so what is open stays as it was.
            dump = stack.enter_context(path.open("rb")) if path.exists() else None
            stack.enter_context(one_moment())
            migrations = _applied_migrations()
            if _is_still_at(path, dump):
                yield _Moment(migrations, dump)
                return


def _is_still_at(path: Path, file: IO[bytes] | None) -> bool:
    return os.path.samestat(os.fstat(file.fileno()), path.stat()) if file else not path.exists()


def _applied_migrations() -> list[tables.Migration]:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise Refusal("the database holds no portal: run `bardo up`, or check DATABASE_URL")
    if unknown := tables.unknown_among(migrations):
        raise Refusal(f"a newer release has migrated this home ({unknown}): back it up with that")
    return migrations


def _check_source() -> None:
    home = settings.HOME
    if not (home.root / "secrets" if settings.DATABASE_URL else home.database).exists():
        raise Refusal(f"{home.root} holds no portal: run `bardo up`, or set BARDO_HOME")


def _check_target(path: Path) -> None:
    if path.resolve().is_relative_to(settings.HOME.root):
        raise Refusal(f"{path} is inside the home that it would save: name a file elsewhere")
    if not path.parent.is_dir():
        raise Refusal(f"there is no folder {path.parent}")
    if not path.exists():
        return
    if not path.is_file():
        raise Refusal(f"{path} is not a file: name one, such as portal.tar.gz")
    with path.open("rb") as file:
        if path.stat().st_size and archive.manifest_of(file, manifest.LARGEST_BYTES) is None:
            raise Refusal(f"{path} exists and is not a backup, so it is left alone")


def _name_of(path: Path) -> str:
    return f"{contents.HOME}/{path.relative_to(settings.HOME.root).as_posix()}"
