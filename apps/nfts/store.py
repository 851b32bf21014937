"""The content store: files and folders by their IPFS CIDs, each kept once.

A file is `<cid>` and its own suffix, which gives its media type. A folder is `<cid>.folder`,
a JSON object of its entries' CIDs and sizes.
"""

import hashlib
import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from django.conf import settings

from apps.common.errors import Refusal
from apps.common.files import write_atomically
from apps.nfts import store_damage, unixfs
from apps.nfts.unixfs import Block, Link, Tree

FOLDER_SUFFIX = ".folder"
CHECKSUM_SUFFIX = ".sha256"


class Damage(Refusal):
    """The store has lost something, or holds other bytes than its CID promises."""


def url(cid: str, path: str | None = None) -> str:
    """Where this portal serves it. A folder's own `path` is the empty string."""
    return f"/ipfs/{cid}" if path is None else f"/ipfs/{cid}/{path}"


def put(name: str, content: bytes | Tree) -> str:
    """Store a file or a whole folder, and return its CID."""
    if not isinstance(content, bytes):
        return put_folder({inner: put(inner, entry) for inner, entry in content.items()})
    cid = unixfs.address(content).cid
    _keep(cid, PurePosixPath(name).suffix or ".txt", content)
    return cid


def put_folder(cids: Mapping[str, str]) -> str:
    """Store a folder of things that are stored already."""
    entries = {name: _link(cid) for name, cid in sorted(cids.items())}
    cid = unixfs.folder_block(entries).link.cid
    _keep(cid, FOLDER_SUFFIX, json.dumps(entries).encode())
    return cid


def put_back(name: str, content: bytes) -> None:
    """Take a file as another copy of the store has it, if it is sound."""
    path = Path(name)
    if (cid := cid_of(path)) and is_sound(path, content):
        _keep(cid, path.suffix, content)


def put_encoded(cid: str, suffix: str, content: bytes) -> None:
    """Keep a compressed copy of a file, for serving."""
    _write(encoded_path(cid, suffix), content)
    _write(encoded_path(cid, suffix + CHECKSUM_SUFFIX), _checksum(content))


def read_encoded(cid: str, suffix: str) -> bytes | None:
    """None if there is no such copy, or it is not as it was stored."""
    with suppress(FileNotFoundError):
        content = encoded_path(cid, suffix).read_bytes()
        if _checksum(content) == encoded_path(cid, suffix + CHECKSUM_SUFFIX).read_bytes():
            return content
    return None


def encoded_path(cid: str, suffix: str) -> Path:
    return settings.HOME.root / "ipfs" / "encoded" / f"{cid}{suffix}"


def cid_of(path: Path) -> str | None:
    """What a file of the store should hash to. None for any other file, or a compressed copy."""
    is_named_by_cid = re.fullmatch(unixfs.CID_PATTERN, path.stem)
    return path.stem if is_named_by_cid and path.parent.name != "encoded" else None


def held() -> Iterator[str]:
    return filter(None, map(cid_of, (settings.HOME.root / "ipfs").glob("*/*")))


def is_sound(path: Path, content: bytes) -> bool:
    if path.suffix != FOLDER_SUFFIX:
        return unixfs.address(content).cid == path.stem
    try:
        return unixfs.folder_block(_entries_in(content)).link.cid == path.stem
    except (AttributeError, OverflowError, TypeError, ValueError):
        return False


def damaged_under(cids: Iterable[str]) -> set[str]:
    """Those that are altered or missing, among these and all that they hold."""
    damaged, waiting = set(), set(cids)
    seen = set(waiting)
    while waiting:
        cid = waiting.pop()
        try:
            if is_folder(cid):
                inner = {link.cid for link in entries_of(cid).values()} - seen
                waiting |= inner
                seen |= inner
            else:
                read_file(cid)
        except Damage:
            damaged.add(cid)
    return damaged


def locate(cid: str) -> Path:
    if path := next(_shelf(cid).glob(f"{cid}.*"), None):
        return path
    raise Damage(f"the store does not hold {cid}")


def holds(cid: str) -> bool:
    return any(_shelf(cid).glob(f"{cid}.*"))


def expect(cid: str) -> None:
    """For what a folder names: if that is missing, it is damage, and no wrong address."""
    if not holds(cid):
        store_damage.note(cid)
        raise Damage(f"the store does not hold {cid}")


def is_folder(cid: str) -> bool:
    return locate(cid).suffix == FOLDER_SUFFIX


def entries_of(cid: str) -> dict[str, Link]:
    return _entries_in(_read(cid, as_folder=True))


def read_file(cid: str) -> bytes:
    """The bytes, checked against their CID."""
    return _read(cid, as_folder=False)


def read_folder(cid: str) -> Tree:
    return {
        name: read_folder(link.cid) if is_folder(link.cid) else read_file(link.cid)
        for name, link in entries_of(cid).items()
    }


def list_files(cid: str, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The path and CID of each file in a folder, at any depth."""
    for name, link in entries_of(cid).items():
        if is_folder(link.cid):
            yield from list_files(link.cid, f"{prefix}{name}/")
        else:
            yield prefix + name, link.cid


def blocks(cid: str, *, without: Container[str] = ()) -> Iterator[Block]:
    """Every IPFS block beneath a CID, less those beneath the CIDs in `without`."""
    if cid in without:
        return
    if not is_folder(cid):
        yield from unixfs.file_blocks(read_file(cid))
        return
    entries = entries_of(cid)
    for link in entries.values():
        yield from blocks(link.cid, without=without)
    yield unixfs.folder_block(entries)


def _link(cid: str) -> Link:
    if is_folder(cid):
        return unixfs.folder_block(entries_of(cid)).link
    return unixfs.address(read_file(cid))


def _shelf(cid: str) -> Path:
    # A CID's last letter holds only three bits, so the two before it spread files more evenly.
    return settings.HOME.root / "ipfs" / cid[-3:-1]


def _read(cid: str, *, as_folder: bool) -> bytes:
    path = locate(cid)
    if (path.suffix == FOLDER_SUFFIX) != as_folder:
        raise Damage(f"{cid} is not a {'folder' if as_folder else 'file'}")
    content = path.read_bytes()
    if not is_sound(path, content):
        store_damage.note(cid)
        raise Damage(f"the store's copy of {cid} has been altered")
    return content


def _entries_in(content: bytes) -> dict[str, Link]:
    return {name: Link(*link) for name, link in json.loads(content).items()}


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _keep(cid: str, suffix: str, content: bytes) -> None:
    # The same bytes may be held under another suffix too.
    for path in {_shelf(cid) / f"{cid}{suffix}", *_shelf(cid).glob(f"{cid}.*")}:
        _write(path, content)


def _write(path: Path, content: bytes) -> None:
    # Compared and not only looked for, so that storing a thing again mends it.
    if not path.exists() or path.read_bytes() != content:
        settings.HOME.folder("ipfs")
        write_atomically(path, content)
