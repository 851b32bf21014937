"""The content store: files and folders by their IPFS CIDs, each kept once.

A file is `<cid>` and its own suffix, which gives its media type. A folder is `<cid>.folder`,
a JSON object of its entries' CIDs and sizes.
"""

import json
from collections.abc import Container, Iterator, Mapping
from pathlib import Path, PurePosixPath

from django.conf import settings

from apps.common.errors import Refusal
from apps.common.files import write_atomically
from apps.nfts import unixfs
from apps.nfts.unixfs import Block, Link, Tree

FOLDER_SUFFIX = ".folder"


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
    _write(_shelf(cid) / f"{cid}{PurePosixPath(name).suffix or '.txt'}", content)
    return cid


def put_folder(cids: Mapping[str, str]) -> str:
    """Store a folder of things that are stored already."""
    entries = {name: _link(cid) for name, cid in sorted(cids.items())}
    cid = unixfs.folder_block(entries).link.cid
    _write(_shelf(cid) / f"{cid}{FOLDER_SUFFIX}", json.dumps(entries).encode())
    return cid


def put_encoded(cid: str, suffix: str, content: bytes) -> None:
    """Keep a compressed copy of a file, for serving."""
    _write(encoded_path(cid, suffix), content)


def encoded_path(cid: str, suffix: str) -> Path:
    return settings.HOME.root / "ipfs" / "encoded" / f"{cid}{suffix}"


def locate(cid: str) -> Path:
    if path := next(_shelf(cid).glob(f"{cid}.*"), None):
        return path
    raise Damage(f"the store does not hold {cid}")


def is_folder(cid: str) -> bool:
    return locate(cid).suffix == FOLDER_SUFFIX


def entries_of(cid: str) -> dict[str, Link]:
    try:
        entries = {name: Link(*link) for name, link in json.loads(locate(cid).read_bytes()).items()}
        if unixfs.folder_block(entries).link.cid == cid:
            return entries
    except (AttributeError, TypeError, ValueError):
        pass
    raise _altered(cid)


def read_file(cid: str) -> bytes:
    """The bytes, checked against their CID."""
    content = locate(cid).read_bytes()
    if unixfs.address(content).cid != cid:
        raise _altered(cid)
    return content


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


def _write(path: Path, content: bytes) -> None:
    # Compared and not only looked for, so that storing a thing again mends it.
    if not path.exists() or path.read_bytes() != content:
        settings.HOME.folder("ipfs")
        write_atomically(path, content)


def _altered(cid: str) -> Damage:
    return Damage(f"the store's copy of {cid} has been altered")
