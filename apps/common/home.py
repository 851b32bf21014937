"""The folder that holds everything a portal stores."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from apps.common.files import write_atomically


@dataclass(frozen=True)
class Home:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "portal.sqlite3"

    def folder(self, name: str) -> Path:
        """A subfolder, made on first use."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.root / name
        path.mkdir(exist_ok=True)
        return path

    def secret(self, name: str) -> str:
        """256 random bits as hex, made on first use and the same ever after."""
        path = self.folder("secrets") / name
        if not path.exists():
            with FileLock(self.folder("run") / "secrets.lock"):
                if not path.exists():
                    write_atomically(path, secrets.token_hex(32).encode())
        return path.read_text()
