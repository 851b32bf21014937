"""The folder that holds everything a portal stores."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from apps.common.errors import Refusal
from apps.common.files import write_atomically

# They sign sessions and links, seal and derive wallets' keys, and name a new dev chain.
SIGNING_SECRET, WALLETS_SECRET, CHAIN_ID_SECRET = SECRETS = ("django", "wallets", "chain-id")
# It seals owners' channels and signs pushes, and is made when one of them first needs it.
NEWS_SECRET = "news"


class MissingSecret(Refusal):
    pass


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

    def secret_file(self, name: str) -> Path:
        return self.root / "secrets" / name

    def has_secret(self, name: str) -> bool:
        return self.secret_file(name).exists()

    def secret(self, name: str) -> str:
        """256 random bits, as hex."""
        remedy = "put it back from a backup, or check BARDO_HOME"
        try:
            content = self.secret_file(name).read_bytes()
        except FileNotFoundError:
            raise MissingSecret(f"secrets/{name} is missing from the home: {remedy}") from None
        if not re.fullmatch(rb"[0-9a-f]{64}\s*", content):
            raise MissingSecret(f"secrets/{name} in the home is damaged: {remedy}")
        return content.decode()

    def make_secrets(self, *names: str) -> None:
        """Those that exist are left as they are."""
        for name in names:
            draft = self.folder("secrets") / f".{secrets.token_hex(8)}"
            write_atomically(draft, secrets.token_hex(32).encode())
            # The first link wins, even on a folder that several machines share.
            with suppress(FileExistsError):
                self.secret_file(name).hardlink_to(draft)
            draft.unlink()
