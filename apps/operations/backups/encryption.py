"""Backups in the age format, which the stock `age` program also opens."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

import pyrage
from django.conf import settings
from pyrage.x25519 import Identity, Recipient

from apps.common.errors import Refusal
from apps.common.files import write_atomically
from apps.operations.backups.archive import Damaged

MAGIC = b"age-encryption.org/"
LARGEST_KEY_FILE_BYTES = 65_536


def recipients_file() -> Path:
    """The public keys that every backup of this home is encrypted to, as `age -R` reads them."""
    return settings.HOME.root / "backup-recipients.txt"


def recipients(extra: Sequence[str] = ()) -> list[Recipient]:
    stored = _keys_in(recipients_file()) if recipients_file().exists() else []
    try:
        return [Recipient.from_str(key) for key in dict.fromkeys([*stored, *extra])]
    except pyrage.RecipientError:
        raise Refusal(
            f"each --recipient, and each line of {recipients_file()}, must be a public key"
            " that begins with age1"
        ) from None


def add_recipient(recipient: Recipient) -> None:
    keys = map(str, recipients([str(recipient)]))
    write_atomically(recipients_file(), "".join(f"{key}\n" for key in keys).encode())


def make_identity(path: Path) -> None:
    """As `age-keygen` writes one."""
    identity = Identity.generate()
    path.touch(0o600, exist_ok=False)
    write_atomically(path, f"# public key: {identity.to_public()}\n{identity}\n".encode())


def identities(path: Path) -> list[Identity]:
    with suppress(pyrage.IdentityError):
        if found := [Identity.from_str(key) for key in _keys_in(path)]:
            return found
    raise Refusal(f"{path} is not an age key file, whose key begins with AGE-SECRET-KEY-1")


def is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


@contextmanager
def encrypting(file: IO[bytes], to: Sequence[Recipient]) -> Iterator[IO[bytes]]:
    """pyrage pulls what it encrypts, so a pipe feeds it, and nothing plain touches a disk."""

    def encrypt() -> None:
        # The pipe is closed even in failure, or its writer would wait for ever.
        with plain, _Output(file) as output:
            pyrage.encrypt_io(plain, output, list(to))

    reading_end, writing_end = os.pipe()
    plain = os.fdopen(reading_end, "rb")
    with ThreadPoolExecutor(1) as pool:
        encrypted = pool.submit(encrypt)
        with suppress(BrokenPipeError), os.fdopen(writing_end, "wb") as pipe:
            yield pipe
        encrypted.result()


@contextmanager
def opened(path: Path, key_file: Path | None) -> Iterator[IO[bytes]]:
    """The plain archive. It is read more than once, so it is decrypted to a file with no name."""
    with path.open("rb") as file:
        if not is_encrypted(path):
            yield file
            return
        if key_file is None:
            raise Refusal(f"{path} is encrypted: name its key's file with --identity")
        keys = identities(key_file)
        # In the home, which is as private as the backup's content and has room for it.
        with tempfile.TemporaryFile(dir=settings.HOME.folder("run")) as plain:
            with _Output(plain) as output:
                try:
                    pyrage.decrypt_io(file, output, keys)
                except (pyrage.DecryptError, OSError) as error:
                    if "No matching keys" in str(error):
                        raise Refusal(f"{path} is not encrypted to the key in {key_file}") from None
                    raise Damaged(f"it cannot be decrypted ({error})") from None
            yield plain


class _Output:
    """pyrage loses the error of its last write, and would pass off a cut file as whole."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._error: OSError | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        if self._error:
            raise self._error

    def write(self, data: bytes) -> int:
        try:
            return self._file.write(data)
        except OSError as error:
            self._error = error
            raise

    def flush(self) -> None:
        """Whoever opened the file does."""


def _keys_in(path: Path) -> list[str]:
    with path.open(encoding="ascii", errors="replace") as file:
        lines = map(str.strip, file.read(LARGEST_KEY_FILE_BYTES).splitlines())
    return [line for line in lines if line and not line.startswith("#")]
