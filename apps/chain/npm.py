"""Other people's programs and bytecode: from the checkout, or got through npm on first need."""

import logging
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock

from apps.common.errors import Refusal

logger = logging.getLogger(__name__)

INSTALL_SECONDS = 600


class Package(NamedTuple):
    name: str
    version: str  # as in package.json
    instead: str  # what an operator can do without it

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


def find(package: Package, pattern: str) -> Path:
    """The file under node_modules that matches."""
    if found := _find_in(settings.SITE_DIR, pattern):
        return found
    tools = settings.HOME.folder("tools")
    folder = tools / f"{package.short_name}-{package.version}"
    with FileLock(settings.HOME.folder("run") / "npm.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=tools) as scratch:
                draft = Path(scratch, "package")
                _install(package, draft)
                if not _find_in(draft, pattern):
                    raise Refusal(
                        f"npm has no {package.short_name} for this platform: {package.instead}"
                    )
                draft.rename(folder)
    if found := _find_in(folder, pattern):
        return found
    raise Refusal(f"{folder} holds no {package.short_name}: delete that folder, and start again")


def _find_in(folder: Path, pattern: str) -> Path | None:
    return next(folder.glob(f"node_modules/{pattern}"), None)


def _install(package: Package, folder: Path) -> None:
    name, npm = package.short_name, shutil.which("npm")
    if npm is None:
        raise Refusal(
            f"the portal needs {name}, and npm is not here to get it:"
            f" install Node.js, or {package.instead}"
        )
    logger.warning("Getting %s %s through npm; this happens once.", name, package.version)
    options = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
    wanted = f"{package.name}@{package.version}"
    try:
        subprocess.run(
            [npm, "install", "--prefix", str(folder), *options, wanted],
            capture_output=True,
            text=True,
            check=True,
            timeout=INSTALL_SECONDS,
        )
    except subprocess.CalledProcessError as error:
        cause = next((line for line in error.stderr.splitlines() if "error" in line), error)
        raise Refusal(f"npm could not get {name}: {cause}") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"npm did not get {name} within {INSTALL_SECONDS} s") from None
