"""Homes that earlier releases built, with their own code as git's history has it."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from tests.fixtures.portal import Portal

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache" / "released"
BUILT = Path("bardo_portal/built")

RELEASES = {"0.1.0": "868c017"}

# What the browser's engine is built from. It is slow to build, so today's serves while they agree.
_ENGINE_SOURCES = (
    "wasm/bardo_synth",
    "wasm/player",
    ":!wasm/player/page",
    "tools/assets/engine.py",
)
_BUILD_ASSETS = """
from tools.assets import BUILT, contracts, engine, engine_page, vendor
vendor.build()
contracts.build()
engine_page.build(BUILT) if (BUILT / "engine").exists() else engine.build()
"""


@dataclass(frozen=True)
class Released:
    """What one release left. Tests copy from it, and change nothing in it."""

    folder: Path

    @property
    def home(self):
        return self.folder / "home"

    @property
    def backup(self):
        return self.folder / "backup.tar.gz"

    @cached_property
    def facts(self):
        return json.loads((self.folder / "facts.json").read_text())


def built_by(release):
    """Built on first use, and again when its script or this file changes."""
    script = Path(__file__).with_name("worlds") / f"v{release.replace('.', '_')}.py"
    recipe = sha256(script.read_bytes() + Path(__file__).read_bytes()).hexdigest()[:12]
    released = Released(CACHE / f"{release}-{recipe}")
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "building.lock"):
        if not (released.folder / "facts.json").exists():  # which the script writes last
            for stale in CACHE.glob(f"{release}-*"):
                shutil.rmtree(stale)
            code = _checked_out(RELEASES[release])
            _run(code, released.home, script, released.folder)
    return released


def _checked_out(commit):
    code = CACHE / commit
    if (code / ".ready").exists():
        return code
    shutil.rmtree(code, ignore_errors=True)
    code.mkdir()
    archive = _git("archive", commit)
    assert archive.returncode == 0, f"git has no commit {commit}: try `git fetch --unshallow`"
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=code, check=True)
    (code / "node_modules").symlink_to(ROOT / "node_modules")
    if _git("diff", "--quiet", commit, "--", *_ENGINE_SOURCES).returncode == 0:
        for name in ("engine", "compressed"):
            shutil.copytree(ROOT / BUILT / name, code / BUILT / name)
    _run(code, code / "no-home", "-c", _BUILD_ASSETS)
    (code / ".ready").touch()
    return code


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)


def _run(code, home, *arguments):
    """Python, with the release's code ahead of today's, and today's libraries."""
    environment = Portal(
        home,
        PYTHONPATH=os.pathsep.join([str(code), str(code / "wasm")]),
        DJANGO_SETTINGS_MODULE="bardo_portal.settings",
    ).environment
    subprocess.run([sys.executable, *arguments], cwd=code, env=environment, check=True)
