"""Builds the wheel, installs it far from the checkout, and follows it to a token that plays."""

import filecmp
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.fixtures.browser import chromium, watched_page
from tests.fixtures.member import Member
from tests.fixtures.portal import Portal, wait_until

ROOT = Path(__file__).resolve().parents[1]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def copy_of_the_checkout(folder):
    """A build rewrites the built assets, which tests may be reading meanwhile."""
    skipped = shutil.ignore_patterns(".*", "node_modules", "built", "dist", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=skipped)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return folder


def install_wheel(folder):
    source = copy_of_the_checkout(folder / "source")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, source)
    engines = [each / "bardo_portal/built/engine/worker.js" for each in (source, ROOT)]
    assert filecmp.cmp(*engines, shallow=False), "two builds of the engine differ"
    shutil.rmtree(source)
    uv("venv", "--python", sys.executable, folder / "venv")
    (wheel,) = folder.glob("*.whl")
    constraints = ROOT / "requirements.txt"
    uv("pip", "install", "--python", folder / "venv", "--constraint", constraints, wheel)


def installed_portal(folder, home="home"):
    """It may keep bytecode, or each of its processes would compile every library again."""
    program = str(folder / "venv" / "bin" / "bardo")
    return Portal(folder / home, program, PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")


def hatch_and_listen(portal):
    """Until the engine has taken over from the Birth token's preview."""
    hearth = Member(portal).hatch()
    wait_until(lambda: portal.get("/tokens/1/").ok)
    wait_until(lambda: portal.get("/healthz").ok)
    for path in (hearth, "/static/admin/css/base.css"):
        assert portal.get(path).ok, path
    with chromium() as browser, watched_page(browser, reduced_motion="reduce") as page:
        page.goto(f"{portal.url}/tokens/1/")
        page.get_by_role("main").get_by_role("button", name="Play", exact=True).click()
        playing = '[data-deck][data-state="playing"][data-source="engine"]'
        page.wait_for_selector(playing, state="attached", timeout=120_000)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install_wheel(folder)
        portal, backup = installed_portal(folder), folder / "backup.tar.gz"
        with portal.up("--speed", "10"):
            hatch_and_listen(portal)
            assert portal.ask("backup", backup)["ok"]
            assert "a portal is running" in portal.run("restore", backup).stderr

        # What was saved in mid-life must hold together on its own.
        restored = installed_portal(folder, "restored")
        assert restored.ask("restore", backup)["ok"]
        (restored.home / "tools").symlink_to(portal.home / "tools")  # to fetch anvil only once
        assert restored.ask("audit") == {"ok": True, "problems": []}
    print("The wheel runs on its own.")


if __name__ == "__main__":
    main()
