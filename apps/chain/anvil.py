"""Finding the anvil program, or getting it through npm."""

import logging
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from apps.common.errors import Refusal

logger = logging.getLogger(__name__)

# As in package.json. One version, because replaying the journal must give the same blocks.
VERSION = "1.7.1"
INSTALL_SECONDS = 600


def program() -> Path:
    return _find_in(settings.SITE_DIR) or _install()


def _find_in(folder: Path) -> Path | None:
    # npm installs only this platform's package. The program itself, unlike the Node wrapper
    # beside it, costs no memory and leaves no child behind when it is killed.
    return next(folder.glob("node_modules/@foundry-rs/anvil-*/bin/anvil*"), None)


def _install() -> Path:
    tools = settings.HOME.folder("tools")
    folder = tools / f"anvil-{VERSION}"
    with FileLock(settings.HOME.folder("run") / "anvil.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=tools) as scratch:
                draft = Path(scratch, "anvil")
                _npm_install(draft)
                draft.rename(folder)
    if found := _find_in(folder):
        return found
    raise Refusal(f"{folder} holds no anvil: delete that folder, and start again")


def _npm_install(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise Refusal(
            "the dev chain needs anvil, and npm is not here to get it:"
            " install Node.js, or set BARDO_RPC_URL to a node of your own"
        )
    logger.warning("Getting anvil %s through npm; this happens once.", VERSION)
    options = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
    try:
        subprocess.run(
            [npm, "install", "--prefix", str(folder), *options, f"@foundry-rs/anvil@{VERSION}"],
            capture_output=True,
            text=True,
            check=True,
            timeout=INSTALL_SECONDS,
        )
    except subprocess.CalledProcessError as error:
        cause = next((line for line in error.stderr.splitlines() if "error" in line), error)
        raise Refusal(f"npm could not get anvil: {cause}") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"npm did not get anvil within {INSTALL_SECONDS} s") from None
    if not _find_in(folder):
        raise Refusal("npm has no anvil for this platform: set BARDO_RPC_URL to a node of your own")
