"""IPFS addresses, as `ipfs add --cid-version=1` computes them.

That is UnixFS in dag-pb, with raw leaves of 256 KiB under a balanced tree.
"""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from apps.common.errors import Refusal

CID_PATTERN = r"baf[ky][a-z2-7]{55}"
CHUNK_BYTES = 256 * 1024
LINKS_PER_NODE = 174
# IPFS shards a folder whose names and CIDs come to this much, and this module does not.
SHARDED_FROM_BYTES = 256 * 1024

_RAW, _DAG_PB = 0x55, 0x70
_DIRECTORY, _FILE = 1, 2

Tree: TypeAlias = Mapping[str, "bytes | Tree"]


class Link(NamedTuple):
    cid: str
    size: int  # of every block beneath it, as encoded


class Block(NamedTuple):
    link: Link
    data: bytes


def file_blocks(content: bytes) -> list[Block]:
    """Every block of a file, its root last."""
    chunks = [content[at : at + CHUNK_BYTES] for at in range(0, len(content) or 1, CHUNK_BYTES)]
    blocks = [Block(Link(_cid(_RAW, chunk), len(chunk)), chunk) for chunk in chunks]
    level = [(block.link, len(block.data)) for block in blocks]
    while len(level) > 1:
        families = [level[at : at + LINKS_PER_NODE] for at in range(0, len(level), LINKS_PER_NODE)]
        level = []
        for family in families:
            lengths = [length for _, length in family]
            header = _number(1, _FILE) + _number(3, sum(lengths))
            header += b"".join(_number(4, length) for length in lengths)
            blocks.append(_node([(b"", link) for link, _ in family], header))
            level.append((blocks[-1].link, sum(lengths)))
    return blocks


def folder_block(entries: Mapping[str, Link]) -> Block:
    links = sorted((name.encode(errors="surrogateescape"), link) for name, link in entries.items())
    if sum(len(name) + len(_binary(link.cid)) for name, link in links) >= SHARDED_FROM_BYTES:
        raise Refusal(f"a folder of {len(links)} entries is too large to address")
    return _node(links, _number(1, _DIRECTORY))


def address(content: bytes | Tree) -> Link:
    if isinstance(content, bytes):
        return file_blocks(content)[-1].link
    return folder_block({name: address(entry) for name, entry in content.items()}).link


def flatten(tree: Tree, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """Each file by its path, in order."""
    for name, entry in sorted(tree.items()):
        if isinstance(entry, bytes):
            yield prefix + name, entry
        else:
            yield from flatten(entry, f"{prefix}{name}/")


def archive(roots: Sequence[str], blocks: Iterable[Block]) -> bytes:
    """A CARv1 file, which gives a node these very blocks, whatever its own chunking."""
    # DAG-CBOR for {"roots": [...], "version": 1}. Tag 42 marks a CID; up to 23 fit this form.
    tagged = b"".join(b"\xd8\x2a\x58\x25\x00" + _binary(root) for root in roots)
    header = b"\xa2\x65roots" + bytes([0x80 + len(roots)]) + tagged + b"\x67version\x01"
    sections = [header, *(_binary(block.link.cid) + block.data for block in blocks)]
    return b"".join(_varint(len(section)) + section for section in sections)


def _node(links: Sequence[tuple[bytes, Link]], header: bytes) -> Block:
    data = b"".join(
        _field(2, _field(1, _binary(link.cid)) + _field(2, name) + _number(3, link.size))
        for name, link in links
    ) + _field(1, header)
    return Block(Link(_cid(_DAG_PB, data), len(data) + sum(link.size for _, link in links)), data)


def _cid(codec: int, data: bytes) -> str:
    binary = bytes([1, codec, 0x12, 32]) + hashlib.sha256(data).digest()
    return "b" + base64.b32encode(binary).decode().rstrip("=").lower()


def _binary(cid: str) -> bytes:
    return base64.b32decode(cid[1:].upper() + "======")


def _number(tag: int, value: int) -> bytes:
    return _varint(tag << 3) + _varint(value)


def _field(tag: int, value: bytes) -> bytes:
    return _varint(tag << 3 | 2) + _varint(len(value)) + value


def _varint(value: int) -> bytes:
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])
