"""Copies htmx, the typefaces and the Opus decoder out of node_modules, each with its licence."""

import shutil

from tools.assets import BUILT, NODE_MODULES
from tools.assets.compressing import compress_beside
from tools.assets.engine_page import OPUS_DECODER, OPUS_NOTICE

FILES = {
    "htmx.org": ["dist/htmx.min.js"],
    "@fontsource/instrument-serif": [
        "files/instrument-serif-latin-400-normal.woff2",
        "files/instrument-serif-latin-400-italic.woff2",
    ],
    "@fontsource-variable/instrument-sans": ["files/instrument-sans-latin-wght-normal.woff2"],
    "@fontsource-variable/jetbrains-mono": ["files/jetbrains-mono-latin-wght-normal.woff2"],
}


def build() -> None:
    folder = BUILT / "static" / "vendor"
    folder.mkdir(parents=True, exist_ok=True)
    for package, names in FILES.items():
        source = NODE_MODULES / package
        shutil.copyfile(source / "LICENSE", folder / f"{source.name}.LICENSE.txt")
        for name in names:
            shutil.copyfile(source / name, folder / (source / name).name)
    for path in (OPUS_DECODER, OPUS_NOTICE):
        shutil.copyfile(path, folder / path.name)
    for script in folder.glob("*.js"):
        compress_beside(script)
