"""Builds the wheel, installs it far from the checkout, and has it mint and verify a token."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.fixtures.portal import Portal, wait_until

ROOT = Path(__file__).resolve().parents[1]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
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
