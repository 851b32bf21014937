"""Minifies each of the portal's modules. They are not joined, so a page loads only its own."""

import shutil

from tools.assets import BUILT, ROOT
from tools.assets.compressing import compress_beside
from tools.assets.engine_page import esbuild


def build() -> None:
    sources, folder = ROOT / "static" / "js", BUILT / "static" / "js"
    shutil.rmtree(folder, ignore_errors=True)
    esbuild(*sources.rglob("*.js"), "--format=esm", f"--outbase={sources}", f"--outdir={folder}")
    for file in list(folder.rglob("*.js")):
        compress_beside(file)
