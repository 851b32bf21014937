"""Joins the features' stylesheets into one, since a page waits for each before it is shown."""

from tools.assets import BUILT, ROOT
from tools.assets.compressing import compress_beside
from tools.assets.engine_page import bundle


def build() -> None:
    joined = bundle(ROOT / "static" / "css" / "index.css", "--external:*.svg", "--external:*.woff2")
    # Beside its sources, so that their relative addresses still hold.
    folder = BUILT / "static" / "css"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "portal.css").write_bytes(joined)
    compress_beside(folder / "portal.css")
