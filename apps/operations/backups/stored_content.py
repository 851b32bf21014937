"""Checking the whole content store, and mending it from the portal's own work or from a copy."""

from collections.abc import Iterator
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from apps.common.migration_checks import is_migrated
from apps.nfts import store, store_damage, store_repair, unixfs
from apps.nfts.models import Revision, Token
from apps.operations.backups import archive, contents, encryption, manifest, tables

LARGEST_FILE_BYTES = 200 * 2**20


def damaged() -> set[str]:
    """What is altered, and what a token or a folder names that is not there."""
    return store.damaged_under({*_named_by_tokens(), *store.held()})


def mend(cids: set[str], copy: Path | None = None, key_file: Path | None = None) -> set[str]:
    """`copy` is a backup, or a folder with the files in it. Returns what is still damaged."""
    if cids and copy:
        if copy.is_dir():
            _take_from_folder(copy, cids)
        else:
            _take_from_backup(copy, key_file)
    if is_migrated():
        return store_repair.mend(cids | store_damage.noted())
    return store.damaged_under(cids)


def _named_by_tokens() -> Iterator[str]:
    # As the tables are now, since a home is backed up before it is upgraded.
    models = tables.as_of(sorted(MigrationRecorder(connection).applied_migrations()))
    for model, columns in ((Token, store_repair.TOKEN_CIDS), (Revision, ["metadata_cid"])):
        if table := models.get(model._meta.db_table):
            for row in table._base_manager.values_list(*columns).iterator():
                yield from filter(None, row)


def _take_from_backup(path: Path, key_file: Path | None) -> None:
    """Each file proves itself by its CID, so even a damaged backup gives what it can."""
    with encryption.opened(path, key_file) as file, archive.damage_refused():
        manifest.read(file, path)
        for member in archive.members(file):
            match member.name.split("/"):
                case [contents.HOME, "ipfs", _, name] if store.cid_of(Path(name)):
                    store.put_back(name, member.read(LARGEST_FILE_BYTES))


def _take_from_folder(folder: Path, cids: set[str]) -> None:
    for path in folder.rglob("*"):
        if path.is_file() and path.stat().st_size <= LARGEST_FILE_BYTES:
            content = path.read_bytes()
            if unixfs.address(content).cid in cids:
                store.put(path.name, content)
