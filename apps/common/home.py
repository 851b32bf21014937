"""The folder that holds everything a portal stores."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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
            draft = path.with_name(f".{secrets.token_hex(8)}")
            write_atomically(draft, secrets.token_hex(32).encode())
            # The first link wins, even on a folder that several machines share.
            with suppress(FileExistsError):
                path.hardlink_to(draft)
            draft.unlink()
        return path.read_text()
