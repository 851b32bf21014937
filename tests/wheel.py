"""Builds the wheel, installs it far from the checkout, and has it mint and verify a token."""

import filecmp
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.fixtures.portal import Portal, wait_until

ROOT = Path(__file__).resolve().parents[1]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def copy_of_the_checkout(folder):
    """A build rewrites the built assets, which tests may be reading meanwhile."""
    skipped = shutil.ignore_patterns(".*", "node_modules", "built", "dist", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=skipped)
    shutil.copytree(ROOT / "node_modules", folder / "node_modules", symlinks=True)
    return folder


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = copy_of_the_checkout(folder / "source")
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, source)
        engines = [each / "bardo_portal/built/engine/worker.js" for each in (source, ROOT)]
        assert filecmp.cmp(*engines, shallow=False), "two builds of the engine differ"
        shutil.rmtree(source)
        uv("venv", "--python", sys.executable, folder / "venv")
        (wheel,) = folder.glob("*.whl")
        constraints = ROOT / "requirements.txt"
        uv("pip", "install", "--python", folder / "venv", "--constraint", constraints, wheel)

        portal = Portal(folder / "home", str(folder / "venv" / "bin" / "bardo"), PYTHONPATH="")
        with portal.up("--residents", "1"):
            wait_until(lambda: portal.get("/tokens/1/").ok)
            for path in (
                "/healthz",
                "/golems/1/",
                "/static/js/portal.js",
                "/static/vendor/htmx.min.js",
                "/static/admin/css/base.css",
            ):
                assert portal.get(path).ok, path
            assert portal.ask("token", "verify", 1)["ok"]
        assert portal.ask("audit")["ok"]
    print("The wheel runs on its own.")


if __name__ == "__main__":
    main()
