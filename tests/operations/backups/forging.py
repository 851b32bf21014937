"""Backups that `bardo backup` would never make, with their checksums in order."""

import json
from pathlib import Path

from apps.operations.backups import archive

SAMPLE = Path(__file__).with_name("format-1.tar.gz")
ONE_TABLE = {
    "format": 1,
    "release": "0.1.0",
    "made_at": "2024-01-01T00:00:00Z",
    "migrations": [["sessions", "0001_initial"]],
    "tables": {
        "django_session": {
            "columns": ["session_key", "session_data", "expire_date"],
            "last_id": None,
        }
    },
}


def forge(path, members=(), **manifest):
    described = json.dumps(ONE_TABLE | manifest).encode()
    with path.open("wb") as file, archive.writing(file, described) as writer:
        for name, content in dict(members).items():
            writer.add(name, content)
    return path


def stored_in(home):
    """Less the lock that a restore takes."""
    return sorted(path.name for path in home.iterdir() if path.name != "run")
