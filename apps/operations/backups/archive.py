"""A backup's wrapping: a gzipped tar that opens with a manifest and closes with checksums.

It is written and read as a stream, and nothing is kept in memory for each member.
"""

import gzip
import hashlib
import io
import os
import tarfile
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import IO

from apps.common.errors import Refusal

MANIFEST = "bardo-backup.json"
CHECKSUMS = "SHA256SUMS"
CHUNK_BYTES = 1 << 20
# Most of a home is pictures and sound, which no harder squeezing would shrink.
COMPRESSION = 1
_UNREADABLE = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)


class Damaged(Refusal):
    def __init__(self, cause: object) -> None:
        super().__init__(f"the backup is damaged: {cause}")


class ArchiveMember:
    """One file in the archive, which is hashed as it is read."""

    def __init__(self, name: str, content: IO[bytes]) -> None:
        self.name = name
        self._content = content
        self._digest = hashlib.sha256()

    def read(self, size: int = -1) -> bytes:
        chunk = self._content.read(size)
        self._digest.update(chunk)
        return chunk

    def checksum_line(self) -> bytes:
        """As `sha256sum` prints it."""
        return os.fsencode(f"{self._digest.hexdigest()}  {self.name}\n")


class Writer:
    def __init__(self, tar: tarfile.TarFile, checksums: IO[bytes]) -> None:
        self._tar = tar
        self._checksums = checksums

    def add(self, name: str, content: bytes | IO[bytes]) -> None:
        stream = io.BytesIO(content) if isinstance(content, bytes) else content
        header = tarfile.TarInfo(name)
        header.size = stream.seek(0, io.SEEK_END)
        header.mode, header.mtime = 0o600, int(time.time())
        stream.seek(0)
        member = ArchiveMember(name, stream)
        self._tar.addfile(header, member)
        _forget_headers(self._tar)
        self._checksums.write(member.checksum_line())


@contextmanager
def writing(file: IO[bytes], manifest: bytes) -> Iterator[Writer]:
    with (
        gzip.GzipFile("", "wb", COMPRESSION, file) as zipped,
        tarfile.open(fileobj=zipped, mode="w|") as tar,
        tempfile.TemporaryFile() as checksums,
    ):
        writer = Writer(tar, checksums)
        writer.add(MANIFEST, manifest)
        yield writer
        writer.add(CHECKSUMS, checksums)


def manifest_of(file: IO[bytes], most_bytes: int) -> bytes | None:
    """None if the file does not begin as a backup does."""
    try:
        with _opened(file) as tar:
            first = tar.next()
            if first and first.name == MANIFEST and first.isfile() and first.size <= most_bytes:
                return _content(tar, first).read()
    except (tarfile.TarError, gzip.BadGzipFile):
        pass
    except _UNREADABLE as error:
        raise _damage(error) from error
    return None


def members(file: IO[bytes]) -> Iterator[ArchiveMember]:
    """Each in turn, from the manifest on. The last step checks them all, so trust none before.

    Read them inside `damage_refused()`.
    """
    with _opened(file) as tar, tempfile.TemporaryFile() as found:
        while (header := tar.next()) and header.name != CHECKSUMS:
            _forget_headers(tar)
            member = ArchiveMember(header.name, _content(tar, header))
            yield member
            while member.read(CHUNK_BYTES):
                pass
            found.write(member.checksum_line())
        if header is None:
            raise Damaged("it ends before its checksums")
        found.seek(0)
        for line, promised in zip_longest(found, _content(tar, header)):
            if line != promised:
                name = os.fsdecode(promised or line).partition("  ")[2].strip()
                raise Damaged(f"{name!r} is altered, missing or out of place")
        if stray := tar.next():
            raise Damaged(f"{stray.name!r} comes after its checksums")
        # gzip checks its own sum and length only at the very end.
        while tar.fileobj.read(CHUNK_BYTES):
            pass


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise _damage(error) from error


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[tarfile.TarFile]:
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as zipped, tarfile.TarFile(fileobj=zipped) as tar:
        yield tar


def _content(tar: tarfile.TarFile, header: tarfile.TarInfo) -> IO[bytes]:
    path = PurePosixPath(header.name)
    if path.is_absolute() or ".." in path.parts or str(path) != header.name:
        raise Damaged(f"the path {header.name!r} could lead out of the home")
    if not header.isfile() or (content := tar.extractfile(header)) is None:
        raise Damaged(f"{header.name!r} is not a plain file")
    return content


def _forget_headers(tar: tarfile.TarFile) -> None:
    """It would keep every one. Python 3.13 can be asked not to."""
    tar.members.clear()  # type: ignore[attr-defined]


def _damage(error: Exception) -> Damaged:
    return Damaged("it is cut short" if isinstance(error, EOFError) else error)
