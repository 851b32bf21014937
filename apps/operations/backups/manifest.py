"""What a backup says of itself."""

from datetime import datetime
from pathlib import Path
from typing import IO

from pydantic import BaseModel, PositiveInt, ValidationError

from apps.common.errors import Refusal
from apps.operations.backups import archive

FORMAT = 1
LARGEST_BYTES = 4 << 20


class TableDescription(BaseModel):
    columns: list[str]
    # The highest id ever given, which a deleted row may have had. None if it has given none.
    last_id: PositiveInt | None


class _AnyFormat(BaseModel):
    """All that later formats promise to keep."""

    format: PositiveInt
    release: str


class Manifest(_AnyFormat):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableDescription]


def read(file: IO[bytes], path: Path) -> Manifest:
    text = archive.manifest_of(file, LARGEST_BYTES)
    if text is None:
        raise Refusal(f"{path} is not a Bardo backup, or its beginning is damaged")
    try:
        found = _AnyFormat.model_validate_json(text)
        if found.format > FORMAT:
            raise Refusal(
                f"the backup has format {found.format}, and this release reads up to {FORMAT}:"
                " install a newer Bardo Portal"
            )
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise archive.Damaged("its manifest cannot be read") from None
