"""A token's files, laid out to be played, verified and pinned with no portal."""

import io
import tempfile
import zipfile
from pathlib import Path

from apps.common.errors import Refusal
from apps.nfts import store, unixfs
from apps.nfts.models import Token
from apps.nfts.unixfs import Tree

METADATA = "metadata.json"
# The CID of the metadata, as the chain has it. The metadata has the CIDs of all the rest.
TOKEN_URI = "token-uri.txt"
# The folder that `animation_url` names.
PLAYER = "player"
DOORWAY = "index.html"
DOORWAY_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url=player/index.html">
<title>A Golem's song</title>
<a href="player/index.html">Play this token</a>
</html>
"""


def files_of(token: Token) -> Tree:
    return {
        METADATA: store.read_file(token.metadata_cid),
        TOKEN_URI: f"{token.token_uri}\n".encode(),
        DOORWAY: DOORWAY_PAGE,
        PLAYER: store.read_folder(token.folder_cid),
    }


def write_to(token: Token, folder: Path) -> list[str]:
    """Make `folder` whole or not at all, and return the paths in it."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in the way: name a new folder, or an empty one")
    files = dict(unixfs.flatten(files_of(token)))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as draft:
        for path, content in files.items():
            Path(draft, path).parent.mkdir(parents=True, exist_ok=True)
            Path(draft, path).write_bytes(content)
        for entry in list(Path(draft).iterdir()):
            entry.rename(folder / entry.name)
    return list(files)


def as_zip(token: Token, folder_name: str) -> bytes:
    buffer = io.BytesIO()
    # Not compressed: anyone may ask for this, and deflating the engine takes most of a second.
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in unixfs.flatten(files_of(token), f"{folder_name}/"):
            entry = zipfile.ZipInfo(path, token.moment.timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content)
    return buffer.getvalue()
