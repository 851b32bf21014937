"""Builds a token's own page.

It must work where only classic scripts, styles and images can be loaded, so the modules become
one script, and the typefaces and the worklet travel inside the files that use them.
"""

import json
import shutil
import subprocess
from pathlib import Path

from tools.assets import NODE_MODULES, ROOT

PLAYER = ROOT / "wasm" / "player"
PAGE = PLAYER / "page"
OPUS_DECODER = NODE_MODULES / "opus-decoder" / "dist" / "opus-decoder.min.js"
OPUS_NOTICE = PAGE / "opus-decoder.txt"
TYPEFACES = ("@fontsource/instrument-serif", "@fontsource-variable/instrument-sans")


def build(into: Path) -> None:
    worklet = bundle(ROOT / "static" / "js" / "sound" / "worklet.js").decode()
    licences = ((NODE_MODULES / name / "LICENSE").read_bytes() for name in TYPEFACES)
    files = {
        "index.html": (PAGE / "index.html").read_bytes(),
        "page.js": bundle(PAGE / "page.js", f"--define:WORKLET_SOURCE={json.dumps(worklet)}"),
        "page.css": bundle(PAGE / "page.css", "--loader:.woff2=dataurl"),
        OPUS_DECODER.name: OPUS_DECODER.read_bytes(),
        OPUS_NOTICE.name: OPUS_NOTICE.read_bytes(),
        "typefaces.txt": b"\n\n".join(licences),
    }
    publish(into / "token-page", files)


def bundle(entry: Path, *options: str) -> bytes:
    """`entry` with all that it imports, as ASCII, so that no server's charset can spoil it."""
    return esbuild(entry, "--bundle", "--format=iife", *options)


def esbuild(*arguments: Path | str) -> bytes:
    settings = ["--minify", "--target=es2022", "--log-level=warning"]
    command = [NODE_MODULES / ".bin" / "esbuild", *settings, *arguments]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def publish(folder: Path, files: dict[str, bytes]) -> None:
    """Makes `folder` hold these files and no others, since every byte counts towards its CID."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
